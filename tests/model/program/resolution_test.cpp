#include "fika/model/program/resolution.hpp"

#include <gtest/gtest.h>

#include "fika/model/program/nesting.hpp"
#include "helpers/java.hpp"

namespace fika::program {
namespace {

Path library() {
    return test::compile({{"lib/Base.java", R"(package lib;
        public class Base { public static Object SHARED; public void run() {} public static class In$ner {} })"}}) /
           "classes";
}

Path project() {
    return test::compile({{"a/A.java", R"(package a;
        public class A extends lib.Base implements Runnable {
            void hidden() {}
            public static class Widens extends A { public void hidden() {} }
            interface Top { default void pick() {} Object FIELD = new Object(); }
            interface Left extends Top { default void pick() {} }
            interface Right extends Top {}
            static class Diamond implements Right, Left {}
            private static class Secret { public static class Within {} }
            Object make(lib.Base.In$ner inner) { class Local { class Member {} } return new Object() {}; }
        })"},
                          {"b/B.java", R"(package b;
        public class B extends a.A { void hidden() {} }
        class C extends a.A.Widens { public void hidden() {} }
        class Odd$Name {})"}},
                         {"-cp", library()}) /
           "classes";
}

TEST(Resolution, FindsInheritedMembersInTheClassThatDeclaresThem) {
    const test::Loaded loaded({project()}, {library()});
    EXPECT_EQ(resolve_method(*loaded.program, {"b/B", "run", "()V"}).member, &loaded.method("lib/Base.run"));
    EXPECT_EQ(resolve_method(*loaded.program, {"[La/A;", "clone", "()Ljava/lang/Object;"}).owner, "java/lang/Object");
    EXPECT_EQ(resolve_field(*loaded.program, {"b/B", "SHARED", "Ljava/lang/Object;"}).owner, "lib/Base");
    EXPECT_EQ(resolve_field(*loaded.program, {"a/A$Diamond", "FIELD", "Ljava/lang/Object;"}).owner, "a/A$Top");
}

TEST(Resolution, NamesTheMissingClassThatWouldHaveToDeclareIt) {
    const test::Loaded loaded({project()});
    const Resolved<Method> resolved = resolve_method(*loaded.program, {"b/B", "run", "()V"});
    EXPECT_EQ(resolved.member, nullptr);
    EXPECT_EQ(resolved.owner, "lib/Base");
    EXPECT_EQ(resolve_method(*loaded.program, {"lib/Base", "notify", "()V"}).owner, "java/lang/Object");
}

TEST(Resolution, SelectsTheMostSpecificDefaultMethod) {
    const test::Loaded loaded({project()}, {library()});
    EXPECT_EQ(select_method(*loaded.program, loaded.type("a/A$Diamond"), {"pick", "()V"}),
              &loaded.method("a/A$Left.pick"));
}

TEST(Resolution, OverridesAPackagePrivateMethodOnlyThroughItsPackage) {
    const test::Loaded loaded({project()}, {library()});
    const Method& hidden = loaded.method("a/A.hidden");
    EXPECT_EQ(select_method(*loaded.program, loaded.type("b/B"), hidden.selector(), &hidden), &hidden);
    EXPECT_EQ(select_method(*loaded.program, loaded.type("b/C"), hidden.selector(), &hidden),
              &loaded.method("b/C.hidden"));
}

TEST(Nesting, PutsADotOnlyWhereAClassIsNested) {
    const test::Loaded loaded({project()});
    EXPECT_EQ(dotted_name(*loaded.program, "a/A$1Local$Member"), "a.A.1Local.Member");
    EXPECT_EQ(dotted_name(*loaded.program, "a/A$1"), "a.A.1");
    EXPECT_EQ(dotted_name(*loaded.program, "b/Odd$Name"), "b.Odd$Name");
    EXPECT_EQ(dotted_name(*loaded.program, "lib/Base$In$ner", &loaded.type("a/A")), "lib.Base.In$ner");
}

TEST(Nesting, KnowsWhichClassesATestCanName) {
    const test::Loaded loaded({project()});
    for (const char* name : {"a/A", "a/A$Diamond", "b/C"})
        EXPECT_TRUE(is_nameable(*loaded.program, loaded.type(name))) << name;
    for (const char* name : {"a/A$Secret", "a/A$Secret$Within", "a/A$1", "a/A$1Local$Member"}) {
        EXPECT_FALSE(is_nameable(*loaded.program, loaded.type(name))) << name;
    }
}

}  // namespace
}  // namespace fika::program
