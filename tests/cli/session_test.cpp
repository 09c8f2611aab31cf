#include "session.hpp"

#include <gmock/gmock.h>

#include "helpers/java.hpp"

namespace fika::cli {
namespace {

InputOptions two_calls() {
    const Path built =
        test::compile({{"a/A.java", "package a; public class A { void run() { b.B.one(); c.C.two(); } }"},
                       {"b/B.java", "package b; public class B { public static void one() {} }"},
                       {"c/C.java", "package c; public class C { public static void two() {} }"}});
    return {.inputs = {built / "classes"}, .packages = {"a"}, .quiet = true};
}

TEST(Session, AChangeAppliesWhicheverStageComesFirst) {
    const InputOptions options = two_calls();
    int calls = 0;
    Session session(options, {.change = [&](Session&) {
                        ++calls;
                        return AffectedSites{{false, true}, "a range"};
                    }});
    EXPECT_EQ(session.attribution().total.total(), 1);
    EXPECT_EQ(session.all_sites().size(), 2);
    EXPECT_EQ(session.sites()[reach::SiteId(0)].target.name, "two");
    EXPECT_EQ(calls, 1);
}

TEST(Session, ACommandCanSeeIgnoredPackages) {
    InputOptions options = two_calls();
    options.ignore = {"b"};
    EXPECT_EQ(Session(options).sites().size(), 1);
    EXPECT_EQ(Session(options, {.third_party = ThirdParty::all}).sites().size(), 2);
}

TEST(Session, OtherInputsLeaveTheUsersAlone) {
    const InputOptions options = two_calls();
    Session session(options, {.program = [](Session&, program::ProgramInputs inputs) {
                        inputs.project_packages = {};
                        return inputs;
                    }});
    EXPECT_EQ(session.program().classes().size(), 3);
    EXPECT_TRUE(session.inputs().program.project_packages.holds("a/A"));
}

}  // namespace
}  // namespace fika::cli
