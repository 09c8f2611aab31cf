#include <gmock/gmock.h>

#include "fika/execution/worker/junit_jars.hpp"
#include "fixture.hpp"
#include "helpers/errors.hpp"
#include "helpers/tools.hpp"

namespace fika::worker::fixture {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

/// Compiles the class `T` against a framework, and runs tests of it.
class Suite {
public:
    Suite(const std::vector<std::string>& tools, const std::string& source) : bench_({.dependencies = jars(tools)}) {
        Compilation compiled = compile(bench_.worker, {{"T.java", source}});
        if (!compiled.succeeded()) throw std::runtime_error(compiled.errors.front().describe());
        options_ = {Fresh::project, std::move(compiled.classes)};
    }

    TestRun run(const std::vector<TestSelector>& selectors) { return run_tests(bench_.worker, selectors, options_); }
    std::vector<std::string> statuses(const std::vector<TestSelector>& selectors) {
        return statuses_of(run(selectors));
    }

private:
    static std::vector<Path> jars(const std::vector<std::string>& tools) {
        std::vector<Path> paths;
        for (const std::string& name : tools) paths.push_back(test::tool(name));
        return paths;
    }

    Bench bench_;
    TestRunOptions options_;
};

class Jupiter : public testing::TestWithParam<const char*> {};

TEST_P(Jupiter, RunsEachKindOfTest) {
    Suite suite({GetParam()}, R"(
        import org.junit.jupiter.api.*;
        import org.junit.jupiter.params.*;
        @TestMethodOrder(MethodOrderer.MethodName.class)
        class T {
            int ready;
            @BeforeEach void prepare() { ready = 1; }
            @Test void a() { Assertions.assertEquals(1, ready); }
            @Test void b() { Runtime.getRuntime().halt(1); }
            @Test @Disabled void c() {}
            @Test void d() { Assumptions.assumeTrue(false); }
            @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})
            void e(int n) { Assertions.assertEquals(1, n); }
            @Nested class Inner { @Test void f() {} }
        }
        class Broken { @BeforeAll static void fail() { throw new Error(); } @Test void t() {} })");
    EXPECT_THAT(suite.statuses({{"T"}}), ElementsAre("a: passed", "b: crashed", "c: skipped", "d: skipped", "e: passed",
                                                     "e: failed", "f: passed"));
    const TestRun some = suite.run({{"T", "e"}, {"T$Inner", "f"}, {"T", "gone"}, {"Broken", "t"}, {"Gone"}});
    EXPECT_THAT(statuses_of(some),
                ElementsAre("e: passed", "e: failed", "gone: missing", "f: passed", ": failed", ": missing"));
    EXPECT_EQ(some.results.at(1).name, "[2] 2");
    EXPECT_TRUE(some.results.at(1).failure.at(0).is_assertion);
    EXPECT_EQ(some.results.at(3).type, "T$Inner");
}

INSTANTIATE_TEST_SUITE_P(Frameworks, Jupiter, testing::Values("junit-console.jar", "junit6-console.jar"));

TEST(Frameworks, JUnit4) {
    Suite suite({"junit-console.jar"}, R"(
        import org.junit.*;
        import org.junit.runners.*;
        public class T {
            @Test(expected = ArithmeticException.class) public void a() { int zero = 0; zero /= zero; }
            @Test public void b() { Assert.fail(); }
            @Test @Ignore public void c() {}
            @Test public void d() { Assume.assumeTrue(false); }
            @org.junit.runner.RunWith(Parameterized.class) public static class Rows {
                @Parameterized.Parameters public static Object[] rows() { return new Object[] {1, 2}; }
                @Parameterized.Parameter public int n;
                @Test public void e() { Assert.assertEquals(1, n); }
                @Test public void f() {}
            }
            public static class Invalid { @Test void hidden() {} }
            public static class Old extends junit.framework.TestCase { public void testOld() {} }
        })");
    EXPECT_THAT(suite.statuses({{"T"}}), UnorderedElementsAre("a: passed", "b: failed", "c: skipped", "d: skipped"));
    EXPECT_THAT(suite.statuses({{"T", "a"}, {"T$Rows", "e"}, {"T$Old"}, {"T$Invalid", "hidden"}}),
                ElementsAre("a: passed", "e: passed", "e: failed", "testOld: passed", ": failed"));
    EXPECT_THAT(suite.statuses({{"T", "gone"}}), ElementsAre("gone: missing"));
}

TEST(Frameworks, AClassKeepsTheStreamsThatItsSetUpChose) {
    Suite suite({"junit-console.jar"}, R"(
        import org.junit.*;
        public class T {
            @BeforeClass public static void type() { System.setIn(new java.io.ByteArrayInputStream(new byte[9])); }
            @Test public void a() throws Exception { Assert.assertEquals(0, System.in.read()); }
            public static class Next {
                @Test public void b() throws Exception { Assert.assertEquals(-1, System.in.read()); }
            }
        })");
    EXPECT_THAT(suite.statuses({{"T"}, {"T$Next"}}), ElementsAre("a: passed", "b: passed"));
}

TEST(Frameworks, JUnit3Alone) {
    Suite suite({"junit3.jar"}, R"(
        public class T extends junit.framework.TestCase {
            public void testA() {}
            public void testB() { fail(); }
        })");
    EXPECT_THAT(suite.statuses({{"T"}}), UnorderedElementsAre("testA: passed", "testB: failed"));
    EXPECT_THAT(suite.statuses({{"T", "testB"}}), ElementsAre("testB: failed"));
}

TEST(Frameworks, TestNg) {
    Suite suite({"testng.jar", "jcommander.jar", "slf4j-api.jar"}, R"(
        import org.testng.annotations.*;
        public class T {
            @DataProvider Object[][] rows() { return new Object[][] {{1}, {2}}; }
            @Test public void a() {}
            @Test(dependsOnMethods = "a") public void b() {}
            @Test(dataProvider = "rows") public void c(int n) { org.testng.Assert.assertEquals(n, 1); }
        })");
    EXPECT_THAT(suite.statuses({{"T"}}), UnorderedElementsAre("a: passed", "b: passed", "c: passed", "c: failed"));
    EXPECT_THAT(suite.statuses({{"T", "b"}}), ElementsAre("a: passed", "b: passed"));
}

TEST(Frameworks, JqwikRunsAloneAndBesideJUnit4) {
    Suite suite({"junit-console.jar", "jqwik-api.jar", "jqwik-engine.jar"}, R"(
        import net.jqwik.api.*;
        public class T {
            @Property(tries = 5) boolean a(@ForAll int n) { return n == n; }
            @Property(tries = 5) boolean b(@ForAll int n) { return false; }
            @Example void c() {}
            public static class Mixed {
                @org.junit.Test public void d() {}
                @Property(tries = 5) void e(@ForAll boolean any) {}
            }
        })");
    EXPECT_THAT(suite.statuses({{"T"}}), UnorderedElementsAre("a: passed", "b: failed", "c: passed"));
    EXPECT_THAT(suite.statuses({{"T", "b"}, {"T$Mixed"}}), ElementsAre("b: failed", "d: passed", "e: passed"));
}

TEST(Frameworks, AMissingLauncherIsAnErrorWithItsRemedy) {
    Bench bench;
    const Classes classes = bench.compile_test("@Test void t(String injected) {}");
    EXPECT_THAT(test::error_of([&] { return run_tests(bench.worker, {{"T"}}, {.classes = classes}); }),
                testing::HasSubstr("junit-platform-launcher"));
}

TEST(JUnitJars, TakesTheLauncherThatFitsThePlatformAndAHamcrestThatHasClasses) {
    const test::TempFolder project(test::Files{{".mvn/maven.config", "-Dmaven.repo.local=store"}});
    const auto stored = [&](const std::string& version) {
        const std::string jar = "store/org/junit/platform/junit-platform-launcher/" + version +
                                "/junit-platform-launcher-" + version + ".jar";
        test::write_files(project.path(), {{jar, ""}});
        return canonical(project / jar);
    };
    stored("1.98.1");
    stored("1.99.0");
    const Path fitting = stored("1.98.10");
    const std::string hamcrest = "store/org/hamcrest/hamcrest-core/1.99/hamcrest-core-1.99.jar";
    test::write_files(project.path(), {{"store/junit/junit/4.99/junit-4.99.jar", ""},
                                       {hamcrest, ""},
                                       {"store/org/hamcrest/hamcrest-core/99/hamcrest-core-99.jar", ""}});
    const Path platform = test::compile({{"Testable.java",
                                          "package org.junit.platform.commons.annotation; "
                                          "public @interface Testable {}"}}) /
                          "classes";
    copy(platform, project / "platform", std::filesystem::copy_options::recursive);
    test::write_files(project / "platform", {{"META-INF/MANIFEST.MF", "Implementation-Version: 1.98.2\n"}});
    const test::Loaded loaded({test::compile({{"A.java", "class A {}"}}) / "classes"}, {project / "platform"});

    ClassPath class_path;
    add_junit_jars(class_path, *loaded.program, shared_runtime(), project.path(), loaded.context.limits);
    EXPECT_EQ(canonical(class_path.dependencies.front()), fitting);
    EXPECT_EQ(canonical(class_path.dependencies.end()[-2]), canonical(project / hamcrest));
    EXPECT_EQ(class_path.dependencies.back(), shared_runtime().minimal_junit());
}

}  // namespace
}  // namespace fika::worker::fixture
