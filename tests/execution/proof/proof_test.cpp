#include "fika/execution/proof/proof.hpp"

#include <array>

#include <gmock/gmock.h>

#include "execution/worker/fixture.hpp"
#include "fika/evidence/reach/find_sites.hpp"
#include "helpers/tools.hpp"

namespace fika::proof {
namespace {

using namespace worker;
using namespace worker::fixture;

using testing::HasSubstr;

const test::Files proof_library{
    {"lib/Lib.java", R"(package lib;
        public class Lib {
            public static int count;
            public static void a() {} public static void b() {} public static void c() {} public static void d() {}
            public static void e() {} public static void f() {} public static void g() {}
            public static void h() {} public static void i() {}
            public static void twice() {} public static void fails() { throw new IllegalStateException(); }
            public static void reflected() {} public static void sometimes() {}
            public void on(long wide, String text) {}
            public int length() { return 0; }
            protected void inherited() {}
        })"},
    {"lib/Sink.java", "package lib; public interface Sink { void take(); default void offer() {} }"},
    {"lib/Broken.java",
     "package lib; public class Broken { static int n = 1 / Lib.count; public static void use() {} }"},
};

const test::Files proof_project{{"app/App.java", R"(package app;
    import java.util.function.*;
    import lib.*;
    public class App {
        public static void first(boolean go) { if (go) hidden(); }
        static void hidden() { Lib.a(); }
        public static void left() { Lib.twice(); }
        public static void right() { Lib.twice(); }
        public static void failing() { Lib.fails(); }
        public static void call(Lib lib) { lib.on(1L, "x"); }
        public static void take(Sink sink) { sink.take(); }
        public static void offer(Sink sink) { sink.offer(); }
        public static Sink own() { return () -> {}; }
        public static void run(Runnable task) { task.run(); }
        public static Runnable lambda() { return make(); }
        static Runnable make() { return () -> { Lib.b(); }; }
        public static Runnable callback() { return new Runnable() { public void run() { Lib.c(); } }; }
        public static Runnable reference() { return Lib::d; }
        public static ToIntFunction<Lib> unbound() { return Lib::length; }
        public static void later() throws Exception { Thread t = new Thread(App::secret); t.start(); t.join(); }
        private static void secret() { Lib.e(); }
        public static void over(int n) { if (n > 0) over("x"); }
        static void over(String s) { Lib.f(); }
        public static void reflect() throws Exception { Lib.class.getMethod("reflected").invoke(null); }
        public static void broken() { Broken.use(); }
        public static int field() { return Lib.count; }
        public static void flaky() throws Exception {
            if (!new java.io.File(System.getProperty("java.io.tmpdir"), "x").createNewFile()) Lib.sometimes();
        }
        public static class Eager { static { Lib.g(); } public static void open() {} static void closed() {} }
        public abstract static class Step<T> {
            public void on(T item) { if (item != null) apply(item).run(); }
            protected abstract Runnable apply(T item);
        }
        public static class TextStep extends Step<String> {
            protected Runnable apply(String item) { Lib.h(); return () -> { Lib.i(); }; }
        }
        public static class Sub extends Lib { public class In { public void go() { inherited(); } } }
    })"}};

class Proofs {
public:
    explicit Proofs(const std::vector<Path>& libraries = {}) {
        const coverage::Coverage none({}, *loaded_.program, loaded_.context);
        for (const reach::Site& site : reach::find_sites(graph_, {}, none, loaded_.context))
            plan_.sites.push_back({site.locations(), site.target, site.deferred});
        plan_.watched = {loaded_.method("app/App.first").id, loaded_.method("app/App.hidden").id};
        ClassPath class_path{.project = {project_}, .dependencies = {library_, shared_runtime().minimal_junit()}};
        class_path.dependencies.insert(class_path.dependencies.end(), libraries.begin(), libraries.end());
        prover_.emplace(shared_runtime(), class_path, *loaded_.program, plan_, loaded_.context);
    }

    static SourceFile scenario(const std::string& statements, const std::string& more = "") {
        return {"app/S.java",
                "package app; import lib.*; class S { @org.junit.jupiter.api.Test void t() "
                "throws Throwable {" +
                    statements + "} }" + more};
    }

    [[nodiscard]] ScenarioProof prove(const SourceFile& file, const ProofOptions& options = {}) const {
        return prover_->prove({&file, 1}, options).at(0);
    }

    /// Each case is the body of a test, and what `describe` must say of it. They share their JVMs.
    void expect(const std::vector<std::pair<std::string, std::string>>& cases) const {
        std::vector<SourceFile> files;
        for (const auto& one : cases) files.push_back(scenario(one.first));
        const std::vector<ScenarioProof> proofs = prover_->prove(files);
        for (std::size_t at = 0; at < cases.size(); ++at)
            EXPECT_EQ(describe(proofs[at]), cases[at].second) << cases[at].first;
    }

    /// The name of the target and the evidence, for each site.
    [[nodiscard]] std::string describe(const ScenarioProof& proof) const {
        constexpr std::array names{"not linked", "null", "stand-in", "no entry", "unsteady", "proven"};
        if (proof.tests.empty()) return proof.problem;
        std::string text;
        for (const SiteEvidence& seen : proof.tests[0].sites) {
            text += (text.empty() ? "" : ", ") + std::string(plan_.sites[seen.site].target.name) + " " +
                    names.at(static_cast<std::size_t>(seen.evidence));
        }
        return text;
    }

    [[nodiscard]] const ProofPlan& plan() const { return plan_; }
    [[nodiscard]] const test::Loaded& loaded() const { return loaded_; }

private:
    Path library_ = test::compile(proof_library) / "classes";
    Path project_ = test::compile(proof_project, {"-g", "--release", "8", "-cp", library_}) / "classes";
    test::Loaded loaded_{{project_}, {library_}};
    callgraph::CallGraph graph_{*loaded_.program, loaded_.context};
    ProofPlan plan_;
    std::optional<Prover> prover_;
};

const Proofs& proofs() {
    static const Proofs shared;
    return shared;
}

TEST(Proof, NeedsTheVeryCallToRun) {
    proofs().expect({
        {"App.first(true);", "a proven"},
        {"Lib.a();", ""},
        {"App.first(false);", ""},
        {"App.failing();", "fails proven"},
        {"App.field();", "<clinit> proven"},
        {"App.reflect();", "reflected proven"},
        {"App.reference();", ""},
        {"App.reference().run();", "d proven"},
        {"App.unbound().applyAsInt(new Lib());", "length proven"},
        {"App.unbound().applyAsInt(null);", "length null"},
        {"App.call(null);", "on null"},
        {"App.broken();", "use not linked"},
        {"new App.Sub().new In().go();", "<init> proven, inherited proven"},
    });
}

TEST(Proof, TellsTwoSitesOfOneMethodApart) {
    const ScenarioProof proof = proofs().prove(Proofs::scenario("App.right();"));
    ASSERT_EQ(proof.tests.at(0).sites.size(), 1U);
    EXPECT_EQ(proofs().plan().sites.at(proof.tests[0].sites[0].site).locations[0].method,
              proofs().loaded().method("app/App.right").id);
}

TEST(Proof, NeedsAnEntryPoint) {
    const std::string secret =
        R"(java.lang.reflect.Method m = App.class.getDeclaredMethod("secret"); m.setAccessible(true);)";
    proofs().expect({
        {"App.hidden();", "a no entry"},
        {"App.hidden(); App.first(true);", "a proven"},
        {"App.first(false); App.hidden();", "a no entry"},
        {"App.run(() -> App.hidden());", "a no entry"},
        {"App.run(App::hidden);", "a no entry"},
        {"App.first(false); Thread t = new Thread(App::hidden); t.start(); t.join();", "a no entry"},
        {"App.over(1);", "f proven"},
        {"App.over(0); App.over(\"x\");", "f no entry"},
        {"new App.TextStep().on(\"x\");", "h proven, i proven"},
        {"App.Step<String> s = new App.TextStep(); s.on(null); s.apply(\"x\").run();", "h no entry, i no entry"},
        {"App.lambda().run();", "b proven"},
        {"App.make().run();", "b no entry"},
        {"App.lambda(); App.make().run();", "b no entry"},
        {"App.callback().run();", "c proven"},
        {"App.later();", "e proven"},
        {secret + "m.invoke(null);", "e no entry"},
        {secret + "java.lang.invoke.MethodHandles.lookup().unreflect(m).invoke();", "e no entry"},
        {"App.Eager.open();", "g proven"},
        {"App.Eager.closed();", "g no entry"},
        {"Class.forName(\"app.App$Eager\");", "g no entry"},
    });
}

TEST(Proof, DoesNotCountACallThatLandsInTheTest) {
    proofs().expect({
        {"App.call(new Lib());", "on proven"},
        {"App.call(new Lib() {});", "on proven"},
        {"App.call(new Lib() { public void on(long w, String t) {} });", "on stand-in"},
        {"App.take(() -> {});", "take stand-in"},
        {"App.take(Lib::a);", "take stand-in"},
        {"App.offer(() -> {});", "offer proven"},
        {"App.take(App.own());", "take stand-in"},
        {"App.offer((Sink) java.lang.reflect.Proxy.newProxyInstance(Sink.class.getClassLoader(), "
         "new Class<?>[] {Sink.class}, (p, m, a) -> null));",
         "offer stand-in"},
        {"new App.Sub() { protected void inherited() {} }.new In().go();", "<init> proven, inherited stand-in"},
    });
}

TEST(Proof, DoesNotCountACallThatLandsInAMock) {
    std::vector<Path> mockito;
    for (const char* jar : {"mockito.jar", "byte-buddy.jar", "byte-buddy-agent.jar", "objenesis.jar"})
        mockito.push_back(test::tool(jar));
    const Proofs with_mockito(mockito);
    const ScenarioProof proof = with_mockito.prove(Proofs::scenario(R"(
        App.call(org.mockito.Mockito.mock(Lib.class));
        App.take(org.mockito.Mockito.mock(Sink.class));
        try (AutoCloseable mocked = org.mockito.Mockito.mockStatic(Lib.class)) { App.first(true); })"));
    EXPECT_EQ(proof.tests.at(0).problem, "");
    EXPECT_EQ(with_mockito.describe(proof), "on stand-in, a stand-in, take stand-in");
    const ScenarioProof spied = with_mockito.prove(Proofs::scenario(R"(
        Lib spy = org.mockito.Mockito.spy(new Lib());
        org.mockito.Mockito.doReturn(1).when(spy).length();
        App.call(spy);
        App.unbound().applyAsInt(spy);)"));
    EXPECT_EQ(with_mockito.describe(spied), "on proven, length stand-in");
}

TEST(Proof, RefusesShadowingAndMeddling) {
    const ScenarioProof shadowing =
        proofs().prove(Proofs::scenario("App.first(true);", "class App { static void first(boolean b) {} }"));
    EXPECT_EQ(shadowing.state, ScenarioProof::State::refused);
    EXPECT_THAT(shadowing.problem, HasSubstr("defines app.App"));
    EXPECT_EQ(proofs().prove(Proofs::scenario(R"(Class.forName("fika.runtime.probes.Probes");)")).state,
              ScenarioProof::State::refused);
    const std::string hidden_name = R"(
        Class<?> probes = Class.forName("fika".concat(".runtime.probes.Probes"));
        probes.getMethod("site", Object.class, Class.class, int.class).invoke(null, new Lib(), App.class, 1);)";
    EXPECT_THAT(proofs().describe(proofs().prove(Proofs::scenario(hidden_name))), testing::EndsWith("no entry"));
}

TEST(Proof, AThreadThatOneTestLeavesProvesNothingForTheNext) {
    proofs().expect({
        {R"(Runnable call = App.reference();
            new Thread(() -> {
                try { Thread.sleep(1L << 40); } catch (InterruptedException stopped) {}
                java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
                call.run();
            }).start();)",
         ""},
        {"App.reference(); Thread.sleep(200);", ""},
    });
}

TEST(Proof, MustHoldInEveryRound) {
    // The first file leaves the mark that the second needs. It proves nothing, so it runs only in the first round.
    proofs().expect({{"App.flaky();", ""}, {"App.flaky();", "sometimes unsteady"}});
}

TEST(Proof, SaysHowFarATestCameAndWhyItDoesNotCompile) {
    const TestProof stopped = proofs().prove(Proofs::scenario("App.first(false);")).tests.at(0);
    EXPECT_EQ(stopped.progress(proofs().plan().watched), 1U);
    const ScenarioProof broken = proofs().prove(Proofs::scenario("App.nothing();"));
    EXPECT_EQ(broken.state, ScenarioProof::State::does_not_compile);
    EXPECT_THAT(broken.problem, testing::StartsWith("app/S.java:1: cannot find symbol"));
}

TEST(Proof, ATestThatTimesOutProvesNothing) {
    const ProofOptions options{.deadline = {.cpu = std::chrono::milliseconds(800)}};
    const TestProof test = proofs().prove(Proofs::scenario("App.first(true); for (;;) {}"), options).tests.at(0);
    EXPECT_EQ(test.status, TestStatus::timed_out);
    EXPECT_TRUE(test.sites.empty());
}

}  // namespace
}  // namespace fika::proof
