// What the probes of a real run say of a library's methods.

#include <algorithm>

#include <gtest/gtest.h>

#include "fika/evidence/coverage/coverage.hpp"
#include "helpers/java.hpp"
#include "helpers/tools.hpp"

namespace fika::coverage {
namespace {

const test::Files library_and_user{
    {"lib/Used.java", R"(package lib;
        public class Used {
            public static int called() { return 1; }
            public static int idle() { return 2; }
            public static int threw(String text) { return text.length(); }
        })"},
    {"lib/Idle.java",
     "package lib; public class Idle { static Object o = new Object(); int go() { return o.hashCode(); } }"},
    {"lib/Face.java", "package lib; public interface Face { void go(); }"},
    {"far/Away.java", "package far; public class Away { public static int called() { return 3; } }"},
    {"app/Main.java", R"(package app;
        public class Main {
            public static void main(String[] words) {
                lib.Used.called();
                far.Away.called();
                try { lib.Used.threw(null); } catch (NullPointerException expected) {}
            }
        })"},
};

class LibraryProbes : public testing::Test {
protected:
    static Path run_with_agent() {
        const Path built = test::compile(library_and_user);
        return test::cached_folder("ran" + built.native(), [&](const Path& folder) {
            for (const char* part : {"libraries", "project"}) create_directory(folder / part);
            for (const std::string name : {"lib", "far", "app"})
                copy(built / "classes" / name, folder / (name == "app" ? "project" : "libraries") / name);
            const std::string agent = "-javaagent:" + test::tool("jacocoagent.jar").native() + "=includes=app.*:lib.*";
            test::run({"java", "-XX:TieredStopAtLevel=1", agent, "-cp", "project:libraries", "app.Main"}, folder);
        });
    }

    const Path folder_ = run_with_agent();
    const test::Loaded loaded_{{folder_ / "project"}, {folder_ / "libraries"}};
    const Coverage coverage_{{folder_ / "jacoco.exec"}, *loaded_.program, loaded_.context};
};

TEST_F(LibraryProbes, TellWhichMethodsRan) {
    EXPECT_EQ(coverage_.ran(loaded_.method("lib/Used.called")), Ran::yes);
    EXPECT_EQ(coverage_.ran(loaded_.method("lib/Used.idle")), Ran::no);
    EXPECT_EQ(coverage_.ran(loaded_.method("lib/Used.threw")), Ran::no_probe_fired);
    EXPECT_EQ(coverage_.ran(loaded_.method("lib/Idle.go")), Ran::no);
    EXPECT_EQ(coverage_.ran(loaded_.type("lib/Used")), Ran::yes);
    EXPECT_TRUE(left_no_trace(coverage_.ran(loaded_.type("lib/Idle"))));
    EXPECT_EQ(coverage_.classes_that_ran(), (std::vector<std::string_view>{"app/Main", "lib/Used"}));
}

TEST_F(LibraryProbes, SayNothingOfWhatTheAgentCouldNotSee) {
    EXPECT_EQ(coverage_.ran(loaded_.method("far/Away.called")), Ran::unknown);
    EXPECT_EQ(coverage_.ran(loaded_.method("lib/Face.go")), Ran::unknown);
    EXPECT_EQ(coverage_.ran(loaded_.method("java/lang/String.length")), Ran::unknown);
}

TEST_F(LibraryProbes, SayNothingOfAnotherVersion) {
    const Path other = test::compile(library_and_user, {"-g:none"});
    const test::Loaded loaded({folder_ / "project"}, {other / "classes"});
    const Coverage coverage({folder_ / "jacoco.exec"}, *loaded.program, loaded.context);
    EXPECT_EQ(coverage.ran(loaded.method("lib/Used.called")), Ran::unknown);
    EXPECT_EQ(coverage.ran(loaded.method("lib/Used.idle")), Ran::unknown);
}

}  // namespace
}  // namespace fika::coverage
