#include <cstdlib>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fika/evidence/reach/find_sites.hpp"
#include "fika/support/base/strings.hpp"
#include "fixture.hpp"
#include "helpers/tools.hpp"

namespace fika::worker::fixture {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A project with every kind of probe in every method.
struct Probed {
    explicit Probed(const Path& project, const std::vector<Path>& dependencies = {})
        : loaded({project}, dependencies), class_path{.project = {project}, .dependencies = dependencies} {
        const coverage::Coverage none({}, *loaded.program, loaded.context);
        ProbePlan plan{.methods = true, .branches = true, .lines = true, .guards = true};
        for (const reach::Site& site : reach::find_sites(graph, {}, none, loaded.context))
            plan.sites.push_back({site.locations(), site.target, site.deferred});
        instrumented = instrument(shared_runtime(), *loaded.program, plan, loaded.context);
    }

    [[nodiscard]] std::vector<std::string> not_instrumented() const {
        std::vector<std::string> places;
        for (const Diagnostic& one : loaded.context.diagnostics.sorted()) {
            if (one.code == "not-instrumented") places.push_back(one.location);
        }
        return places;
    }

    test::Loaded loaded;
    callgraph::CallGraph graph{*loaded.program, loaded.context};
    ClassPath class_path;
    Instrumented instrumented;
};

std::string repeated(const std::string& text, unsigned times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

Path shapes_library() {
    return test::compile({{"lib/Lib.java", R"(package lib;
        public class Lib {
            public Lib(long n) {}
            public static double half(double d, int unused) { return d / 2; }
            public static double twice(double d) { return d * 2; }
            public long add(long a, String b, double c) { return a + b.length() + (long) c; }
            public interface Named { String name(); }
            public static class Sub extends Lib implements Named { public Sub() { super(1); } public String name() { return "n"; } }
        })"}},
                         {"--release", "8"}) /
           "classes";
}

/// Each `if` of `far` grows to several times its size, so the jumps around them no longer fit in two bytes.
test::Files shapes_source() {
    const std::string filler = repeated("if (n == 7) sum++;\n", 900);
    return {{"Shapes.java", R"(import java.util.function.*; import lib.*;
        public class Shapes {
            interface Adder { long add(long a, String b, double c); static DoubleUnaryOperator in() { return Lib::twice; } }
            Shapes(Object o) {}
            Shapes(int n) { this(new StringBuilder(n > 0 ? "a" : "b")); }
            static int recurse(Object lock) { synchronized (lock) { try { return recurse(lock) + 1; } finally { lock.hashCode(); } } }
            static int dense(int n) { switch (n) { case 1: case 2: return 5; case 4: n++; case 5: return n; default: return -1; } }
            static int sparse(String s) { switch (s) { case "a": return 1; case "Aa": return 2; case "BB": return 3; } return 0; }
            static int first(int n) { while (n > 9) n /= 2; return n; }
            static String compare(float f, double d, long l) { return "" + (f < 1) + (f > 1) + (d <= 1) + (d >= 1) + (d != d) + (l < 0); }
            static int far(int n) {
                int sum = 0;
                do { if (n % 2 == 1) { try {)" +
                                filler + "} finally { sum++; }" + filler + R"(} } while (--n > 0);
                for (; n < 9; n++) {}
                return sum;
            }
            static int around(int n) { int sum = 0; while (true) { if (++n > 8) return sum;)" +
                                filler + filler + R"(} }
            static int huge(int n) { int sum = 0;)" +
                                repeated(filler, 4) + R"(return sum + (int) Lib.half(8, 0); }
            public static String all() {
                StringBuilder out = new StringBuilder();
                for (int n = 0; n < 7; n++) out.append(dense(n)).append(new Shapes(n) != null);
                out.append(sparse("Aa")).append(sparse("BB")).append(sparse("")).append(first(100));
                out.append(compare(Float.NaN, Double.NaN, Long.MIN_VALUE)).append(compare(0, 2, 0));
                try { recurse(out); } catch (StackOverflowError e) { out.append("deep"); }
                Lib.Sub sub = new Lib.Sub();
                Adder bound = sub::add;
                LongFunction<Lib> maker = Lib::new;
                Function<Lib.Named, String> named = Lib.Named::name;
                out.append(bound.add(1L << 40, "xy", 3)).append(maker.apply(2).add(1, "", 1)).append(named.apply(sub));
                out.append(Adder.in().applyAsDouble(4)).append(new Throwable().getStackTrace()[0].getLineNumber());
                return out.append(far(8)).append(' ').append(around(0)).append(' ').append(huge(7)).toString();
            }
        })"}};
}

Path compile_shapes(const std::string& compiler) {
    const Path library = shapes_library();
    const test::Files source = shapes_source();
    return test::cached_folder(
               compiler + library.native() + source.begin()->second,
               [&](const Path& folder) {
                   test::write_files(folder, source);
                   create_directory(folder / "classes");
                   std::vector<std::string> command{
                       "java", "-XX:TieredStopAtLevel=1", "-jar", test::tool("ecj.jar"), "-11", "-nowarn"};
                   if (compiler != "ecj.jar")
                       command = {test::tool(compiler) / "bin/javac", "-J-XX:TieredStopAtLevel=1"};
                   command.insert(command.end(), {"-g", "-cp", library, "-d", "classes", "Shapes.java"});
                   test::run(command, folder);
               }) /
           "classes";
}

class CompiledBy : public testing::TestWithParam<const char*> {};

TEST_P(CompiledBy, ProbesChangeNothingThatTheCodeDoes) {
    FIKA_NEED_TOOL(GetParam());
    const std::string compiler = GetParam();
    const Runtime runtime(
        {.java_home = compiler == "ecj.jar" ? shared_runtime().settings().java_home : test::tool(compiler)});
    const Probed probed(compile_shapes(compiler), {shapes_library()});
    EXPECT_THAT(probed.not_instrumented(), ElementsAre("Shapes.huge(I)I"));
    const auto shapes = std::ranges::find(probed.instrumented.classes, "Shapes", &ClassBytes::name);
    const classfile::ClassFile file = classfile::parse(Buffer({}, shapes->bytes));
    EXPECT_GT(std::ranges::find(file.methods, "far", &classfile::MethodInfo::name)->code.bytecode.size(), 40'000U);

    Bench bench(probed.class_path, probed.instrumented, runtime);
    const Classes classes = bench.compile_test("@Test void t() { System.out.print(Shapes.all()); }");
    const TestResult result = run_tests(bench.worker, {{"T", "t"}}, {.classes = classes}).results.at(0);
    Bench original(probed.class_path, {}, runtime);
    EXPECT_EQ(stack_trace(result.failure), "");
    EXPECT_EQ(result.output, run_tests(original.worker, {{"T", "t"}}, {.classes = classes}).results.at(0).output);
    EXPECT_THAT(result.output, testing::EndsWith("1804 1800 3604"));

    const auto is_site_hit = [&](const Trace::Hit& hit) {
        return probed.instrumented.probes[hit.probe].kind == Probe::Kind::site && hit.distance == 0;
    };
    EXPECT_EQ(std::ranges::count_if(result.trace.hits, is_site_hit), 7);
}

INSTANTIATE_TEST_SUITE_P(Instrument, CompiledBy, testing::Values("jdk8", "jdk25", "ecj.jar"));

TEST(Instrument, BranchesSayHowNearTheyCame) {
    const Probed probed(test::compile({{"Near.java", R"(public class Near {
        public static void ints(int n) { if (n * 2 == 100) n++; }
        public static void longs(long n) { if (n < 5) n++; }
        public static void doubles(double d) { if (d >= 2.5) d++; }
        public static void texts(String s) { if (s.startsWith("abc")) s = null; }
        public static void cases(int n) { switch (n) { case 10: n++; break; case 20: case 30: n--; } }
    })"}}) / "classes");
    Bench bench(probed.class_path, probed.instrumented);
    const Trace trace = bench
                            .run(R"(Near.ints(1); Near.ints(47); Near.ints(2); Near.longs(8); Near.doubles(1);
                                     Near.texts("a"); Near.cases(27);)")
                            .trace;

    std::vector<std::string> misses;
    for (const Trace::Comparison& compared : trace.comparisons) {
        const Probe& probe = probed.instrumented.probes[compared.probe];
        const auto text = [](const Trace::Operand& operand) {
            return std::visit([](const auto& value) { return fmt::format("{}", value); }, operand);
        };
        const float distance = std::ranges::find(trace.hits, compared.probe, &Trace::Hit::probe)->distance;
        misses.push_back(fmt::format("line {}: {} and {} are {} off", probe.line, text(compared.left),
                                     text(compared.right), distance));
    }
    EXPECT_THAT(misses, testing::UnorderedElementsAre("line 2: 94 and 100 are 6 off", "line 3: 8 and 5 are 4 off",
                                                      "line 4: 1 and 2.5 are 1.5 off", "line 5: a and abc are 2 off",
                                                      "line 6: 27 and 10 are 17 off", "line 6: 27 and 30 are 3 off"));
}

TEST(Instrument, ASiteInAFullMethodSaysThatItHasNoRoom) {
    // Each statement takes three bytes, which leaves fewer than a probe needs.
    const std::string body = repeated("n++;", 21'842) + "lib.Lib.twice(1);";
    const Path classes = test::compile({{"Full.java", "class Full { static void run(int n) {" + body + "} }"}},
                                       {"-cp", shapes_library()}) /
                         "classes";
    const Probed probed(classes, {shapes_library()});
    EXPECT_THAT(probed.not_instrumented(), ElementsAre("Full.run(I)V"));
    EXPECT_EQ(probed.instrumented.sites.at(0).unwatched_because, "its method has no room for a probe");
}

TEST(Instrument, LeavesOutTheNamesakeInAnotherModule) {
    const Context context;
    archive::Opener opener(context.limits);
    const auto module_that_says = [&](const std::string& name) {
        const std::string source = "public class Same { public static String name() { return \"" + name + "\"; } }";
        const Path classes = test::compile({{"Same.java", source}}) / "classes";
        return program::ModuleInputs{.name = name, .folder = classes, .classes = {{opener.open(classes), {}}}};
    };
    const program::Program whole({.modules = {module_that_says("a"), module_that_says("b")}}, context);
    const program::ModuleId first(0U);
    const Instrumented instrumented = instrument(shared_runtime(), whole.from(first), {.methods = true}, context);
    EXPECT_EQ(instrumented.probes.size(), 2U);
    Bench bench({.project = {whole[first].folder}}, instrumented);
    EXPECT_EQ(bench.run("System.out.print(Same.name());").output, "a");
}

/// Has the JVM link each instrumented class, and returns what its verifier objects to.
std::string objections_to(const Probed& probed, const Instrumented& instrumented) {
    std::string names;
    for (const ClassBytes& type : instrumented.classes) names += replaced(type.name, '/', '.') + '\n';
    const test::TempFolder list(test::Files{{"names", names}});
    ClassPath class_path = probed.class_path;
    class_path.tests = {list.path()};
    Bench bench(class_path, instrumented);
    const TestResult result = bench.run(R"(
        int linked = 0;
        for (Scanner names = new Scanner(T.class.getResourceAsStream("/names"), "UTF-8"); names.hasNext(); ) {
            try {
                Class.forName(names.next(), false, T.class.getClassLoader()).getDeclaredFields();
                linked++;
            } catch (NoClassDefFoundError ofAnOptionalDependency) {
            } catch (LinkageError objection) { System.out.println(objection); }
        }
        System.out.print(linked + " linked");)");
    return stack_trace(result.failure) + result.output;
}

class Library : public testing::TestWithParam<const char*> {};

TEST_P(Library, PassesTheVerifierWithAllProbes) {
    const Probed probed(test::tool(GetParam()));
    EXPECT_EQ(objections_to(probed, probed.instrumented), fmt::format("{} linked", probed.instrumented.classes.size()));
}

// By javac 1.2 with subroutines, by javac 8, and by Kotlin.
INSTANTIATE_TEST_SUITE_P(Instrument, Library,
                         testing::Values("junit3.jar", "commons-lang3-3.11.jar", "kotlin/kotlin-stdlib.jar"));

TEST(Instrument, TheVerifierWouldNoticeAFault) {
    const Probed probed(test::tool("junit3.jar"));
    Instrumented faulty = probed.instrumented;
    for (ClassBytes& type : faulty.classes) {
        if (const std::size_t at = type.bytes.find("(IIII)V"); at != std::string::npos) type.bytes[at + 1] = 'F';
    }
    EXPECT_THAT(objections_to(probed, faulty), HasSubstr("VerifyError"));
}

/// By hand, on any project: FIKA_PROBE_CLASSPATH is its jar and then its dependencies, separated by colons.
TEST(Instrument, DISABLED_AnyProjectPassesTheVerifier) {
    const char* named = std::getenv("FIKA_PROBE_CLASSPATH");
    ASSERT_NE(named, nullptr);
    const std::vector<std::string_view> jars = split(named, ':');
    const Probed probed(jars.front(), {jars.begin() + 1, jars.end()});
    const std::string said = objections_to(probed, probed.instrumented);
    fmt::print("{} probes, {} classes, {} methods too large: {}\n", probed.instrumented.probes.size(),
               probed.instrumented.classes.size(), probed.not_instrumented().size(), said);
    EXPECT_THAT(said, testing::MatchesRegex("[1-9][0-9]* linked"));
}

}  // namespace
}  // namespace fika::worker::fixture
