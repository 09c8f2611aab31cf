#include <gmock/gmock.h>

#include "fixture.hpp"
#include "helpers/errors.hpp"
#include "helpers/tools.hpp"

namespace fika::worker::fixture {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// Its compiler stays warm from test to test.
Bench& plain_bench() {
    static Bench bench;
    return bench;
}

TEST(Worker, SurvivesWhatCodeDoesToTheStandardStreams) {
    Bench& bench = plain_bench();
    const TestResult result = bench.run(R"(
        System.out.print("caf\u00e9 \ud83d\ude00");
        Assertions.assertEquals(-1, System.in.read());
        Assertions.assertEquals(-1, new java.io.FileInputStream(java.io.FileDescriptor.in).read());
        try (java.io.OutputStream raw = new java.io.FileOutputStream(java.io.FileDescriptor.out)) {
            raw.write(new byte[1 << 20]);
        }
        System.out.close();
        System.setErr(null);)");
    EXPECT_EQ(stack_trace(result.failure), "");
    EXPECT_EQ(result.output, "café 😀");

    const std::size_t starts = bench.worker.starts();
    EXPECT_EQ(bench.run(R"(System.out.print("a"); System.err.print("b");)").output, "ab");
    EXPECT_EQ(bench.run("System.out.print(new char[1 << 20]);").output.size(), 1U << 16U);
    EXPECT_EQ(bench.worker.starts(), starts);
}

TEST(Worker, ReportsAFailureWithItsCausesAndAnyText) {
    const Failure failure =
        plain_bench().run(R"(throw new Error("\ud800\0", new IllegalStateException((String) null));)").failure;
    ASSERT_EQ(failure.size(), 2U);
    EXPECT_EQ(failure[0].message, std::string("\xED\xA0\x80\0", 4));
    EXPECT_EQ(failure[0].frames.at(0), (StackFrame{"T", "t", "T.java", 2}));
    EXPECT_EQ(failure[1].describe(), "java.lang.IllegalStateException");
}

TEST(Worker, AFreshLoaderComesWithFreshDefaults) {
    Bench& bench = plain_bench();
    const Classes classes = bench.compile_test(R"(
        static int runs;
        @Test void t() {
            System.out.print(++runs + " " + System.getProperty("mark") + " " + Locale.getDefault().getLanguage().equals("tr"));
            System.setProperty("mark", "set");
            Locale.setDefault(Locale.forLanguageTag("tr"));
        })");
    const auto output = [&](Fresh fresh) {
        return run_tests(bench.worker, {{"T", "t"}}, {fresh, classes}).results.at(0).output;
    };
    EXPECT_EQ(output(Fresh::everything), "1 null false");
    EXPECT_EQ(output(Fresh::nothing), "2 set true");
    EXPECT_EQ(output(Fresh::project), "1 null false");
}

TEST(Worker, GuardsStopLoopsAndExitsWithoutANewJvm) {
    Bench& bench = plain_bench();
    const Classes classes = with_guards(bench.worker, bench.compile_test(R"(
        static long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        @Test void a() { while (true) try { Thread.yield(); } catch (Throwable t) {} }
        @Test void b() { fib(99); }
        @Test void c() throws Exception { Thread.sleep(Long.MAX_VALUE); }
        @Test void d() { try { Runtime.getRuntime().halt(3); } catch (Throwable t) {} }
        @Test void e() { new Thread(() -> { for (;;) {} }).start(); })"));
    const std::size_t starts = bench.worker.starts();
    const TestRun stopped = run_tests(bench.worker, {{"T", "a"}, {"T", "b"}, {"T", "c"}},
                                      {.classes = classes, .deadline = {.cpu = 300ms, .wall = 1s}});
    EXPECT_THAT(statuses_of(stopped), ElementsAre("a: timed out", "b: timed out", "c: timed out"));
    const TestRun ended = run_tests(bench.worker, {{"T", "d"}, {"T", "e"}}, {.classes = classes});
    EXPECT_THAT(statuses_of(ended), ElementsAre("d: crashed", "e: passed"));
    EXPECT_EQ(ended.results[0].problem, "it called System.exit(3)");
    EXPECT_EQ(bench.worker.starts(), starts);
    EXPECT_EQ(bench.run("").status, TestStatus::passed);
}

TEST(Worker, ACrashOrHangCostsOneTest) {
    Bench& bench = plain_bench();
    const Classes classes = bench.compile_test(R"(
        static List<byte[]> kept = new ArrayList<>();
        @Test void a() { System.exit(7); }
        @Test void b() {}
        @Test void c() { for (;;) {} }
        @Test void d() {}
        @Test void e() { for (;;) kept.add(new byte[1 << 20]); })");
    const TestRun run = run_tests(bench.worker, {{"T"}}, {.classes = classes, .deadline = {.cpu = 1s}});
    EXPECT_THAT(statuses_of(run), ElementsAre("a: crashed", "b: passed", "c: timed out", "d: passed",
                                              testing::AnyOf("e: failed", "e: crashed")));
    EXPECT_EQ(run.results[0].problem, "the JVM exited with status 7");
    EXPECT_THAT(run.results[4].problem + stack_trace(run.results[4].failure), HasSubstr("OutOfMemoryError"));
    EXPECT_EQ(bench.run("").status, TestStatus::passed);
}

TEST(Worker, GivesUpAtTheEndOfItsTime) {
    Bench& bench = plain_bench();
    TestRunOptions options{.classes =
                               bench.compile_test("@Test void t() throws Exception { Thread.sleep(1L << 40); }")};
    options.deadline.end = process::Clock::now() + 200ms;
    const TestRun run = run_tests(bench.worker, {{"T"}}, options);
    EXPECT_FALSE(run.complete);
    EXPECT_TRUE(run.results.empty());
}

TEST(Worker, SaysWhyTheJvmDoesNotStart) {
    const Runtime runtime({.java_home = shared_runtime().settings().java_home, .heap_megabytes = 1});
    EXPECT_THAT(test::error_of([&] { return Bench({}, {}, runtime).run(""); }),
                testing::AllOf(HasSubstr("the JVM did not start"), HasSubstr("heap")));
    EXPECT_THAT(test::error_of([] { return Runtime({.java_home = "/no/jdk"}); }), HasSubstr("--jdk"));
}

TEST(Compiler, ReportsErrorsAndUsesGivenClasses) {
    Worker& worker = plain_bench().worker;
    const Compilation first = compile(worker, {{"p/A.java", "package p; public class A { public class Größe {} }"}});
    ASSERT_EQ(first.classes.size(), 2U);
    EXPECT_EQ(first.classes[1].name, "p/A$Größe");

    const SourceFile user{"q/B.java", "package q;\nclass B { p.A.Größe field; }"};
    EXPECT_TRUE(compile(worker, {user}, {.classes = first.classes}).succeeded());
    EXPECT_EQ(compile(worker, {user}).errors.at(0).describe(), "q/B.java:2: package p.A does not exist");
    EXPECT_THAT(compile(worker, {user}, {.flags = {"-no-such"}}).errors.at(0).message, HasSubstr("-no-such"));

    const SourceFile marked{"C.java", "class C { @org.junit.jupiter.api.Test void t() {} }"};
    EXPECT_TRUE(compile(worker, {marked}).succeeded());
    EXPECT_FALSE(compile(worker, {marked}, {.classes = {{"org/junit/jupiter/api/Test", ""}}}).succeeded());
}

class OnJdk : public testing::TestWithParam<const char*> {};

TEST_P(OnJdk, CompilesRunsAndKeepsDeadlines) {
    FIKA_NEED_TOOL(GetParam());
    const Runtime runtime({.java_home = test::tool(GetParam())});
    Bench bench({}, {}, runtime);
    const Classes classes = with_guards(bench.worker, bench.compile_test(R"(
        @Test void a() { System.out.print("jdk" + System.getProperty("java.specification.version").replace("1.", "")); }
        @Test void b() { for (;;) {} })"));
    const TestRun run = run_tests(bench.worker, {{"T"}}, {.classes = classes, .deadline = {.cpu = 1s}});
    EXPECT_THAT(statuses_of(run), ElementsAre("a: passed", "b: timed out"));
    EXPECT_EQ(run.results.at(0).output, GetParam());
    EXPECT_TRUE(compile(bench.worker, {{"A.java", "class A {}"}}, {.flags = {"--release", "8"}}).succeeded());
}

INSTANTIATE_TEST_SUITE_P(Worker, OnJdk, testing::Values("jdk8", "jdk11", "jdk25"));

}  // namespace
}  // namespace fika::worker::fixture
