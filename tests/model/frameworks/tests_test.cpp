#include "fika/model/frameworks/tests.hpp"

#include <gmock/gmock.h>

#include "fika/support/base/strings.hpp"
#include "helpers/java.hpp"

namespace fika::frameworks {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

/// The frameworks are known by their names alone, so empty annotations stand for them.
Path framework_classes() {
    test::Files files{{"junit/framework/TestCase.java", "package junit.framework; public class TestCase {}"},
                      {"junit/framework/Test.java", "package junit.framework; public interface Test {}"},
                      {"org/junit/runners/JUnit4.java", "package org.junit.runners; public class JUnit4 {}"},
                      {"lib/Base.java", "package lib; public class Base extends junit.framework.TestCase {}"}};
    for (const std::string name :
         {"org.junit.Test", "org.junit.runner.RunWith", "org.junit.jupiter.api.Test", "org.junit.jupiter.api.Nested",
          "org.junit.jupiter.api.BeforeEach", "org.testng.annotations.Test", "org.testng.annotations.BeforeMethod",
          "net.jqwik.api.Property", "net.jqwik.api.Group", "net.jqwik.api.lifecycle.BeforeTry", "lib.Check"}) {
        files.insert(
            files.end(),
            {replaced(name, '.', '/') + ".java",
             "package " + std::string(before_last(name, '.')) + "; import java.lang.annotation.*; " +
                 "@Retention(RetentionPolicy.RUNTIME) public @interface " + std::string(after_last(name, '.')) +
                 " { Class<?> value() default Object.class; String[] dependsOnMethods() default {}; }"});
    }
    return test::compile(files) / "classes";
}

Path test_classes() {
    return test::compile({{"All.java", R"(
        import java.lang.annotation.*;
        import org.junit.jupiter.api.*;
        class Three extends lib.Base { public void testA() {} public void testB(int x) {} void testC() {} public void setUp() {} }
        class ThreeSuite { public static junit.framework.Test suite() { return null; } }
        @org.junit.runner.RunWith(org.junit.runners.JUnit4.class) class Four { @org.junit.Test public void a() {} public void testB() {} }
        @org.junit.runner.RunWith(String.class) class OwnRunner { @org.junit.Test public void a() {} }
        @Retention(RetentionPolicy.RUNTIME) @Test @interface Fast {}
        interface Contract { @Test default void holds() {} }
        abstract class Parent { @Test void inherited() {} }
        class Five extends Parent implements Contract {
            @Fast void composed() {} @BeforeEach void prepare() {}
            @Nested class In { @Test void a() {} }
            class Unmarked { @Test void a() {} }
        }
        @org.testng.annotations.Test class Ng {
            public void a() {} public int b() { return 0; } void c() {}
            @org.testng.annotations.BeforeMethod public void prepare() {}
        }
        class Chain { @org.testng.annotations.Test(dependsOnMethods = "x") public void a() {} }
        class Laws {
            @net.jqwik.api.Property boolean holds(int x) { return true; }
            @net.jqwik.api.lifecycle.BeforeTry void prepare() {}
            @net.jqwik.api.Group class In { @net.jqwik.api.Property void a() {} }
        }
        class OtherSpec { @lib.Check void a() {} }
        class Helper { @lib.Check void a() {} })"}},
                         {"-cp", framework_classes()}) /
           "classes";
}

class FindTests : public testing::Test {
protected:
    [[nodiscard]] Tests in(std::string_view name) const {
        return find_tests(loaded.type(name).file(), *loaded.program);
    }

    [[nodiscard]] std::vector<std::string_view> methods_in(std::string_view name) const {
        std::vector<std::string_view> names;
        for (const TestMethod& method : in(name).methods) names.push_back(method.info->name);
        return names;
    }

    test::Loaded loaded{{test_classes()}, {framework_classes()}};
};

TEST_F(FindTests, KnowsTheMethodsOfEachFramework) {
    EXPECT_THAT(methods_in("Three"), ElementsAre("testA"));
    EXPECT_THAT(methods_in("Four"), ElementsAre("a"));
    EXPECT_THAT(methods_in("Five"), ElementsAre("composed", "inherited", "holds"));
    EXPECT_THAT(methods_in("Ng"), ElementsAre("a"));
    EXPECT_THAT(methods_in("Laws"), ElementsAre("holds"));
}

TEST_F(FindTests, KnowsWhichClassesCanRun) {
    for (const char* name : {"Three", "ThreeSuite", "Four", "Five", "Five$In", "Ng", "Laws", "Laws$In"})
        EXPECT_TRUE(in(name).is_test_class && in(name).is_certain) << name;
    for (const char* name : {"Parent", "Contract", "Five$Unmarked", "Helper"})
        EXPECT_FALSE(in(name).is_test_class) << name;
    EXPECT_TRUE(in("Laws$In").is_nested);
    EXPECT_TRUE(in("OtherSpec").is_test_class);
    EXPECT_FALSE(in("OtherSpec").is_certain);
}

TEST_F(FindTests, KeepsTogetherWhatCannotRunApart) {
    for (const char* name : {"ThreeSuite", "OwnRunner", "Chain", "OtherSpec"})
        EXPECT_FALSE(in(name).is_divisible) << name;
    for (const char* name : {"Three", "Four", "Five", "Ng", "Laws"}) EXPECT_TRUE(in(name).is_divisible) << name;
}

TEST_F(FindTests, GuessesWhereTheBaseClassIsMissing) {
    const test::Loaded alone({test_classes()});
    const Tests tests = find_tests(alone.type("Three").file(), *alone.program);
    EXPECT_TRUE(tests.is_test_class);
    EXPECT_FALSE(tests.is_certain);
    EXPECT_EQ(tests.methods.size(), 1U);
}

TEST_F(FindTests, LooksAmongClassesOutsideTheProgram) {
    const test::Loaded without_tests({framework_classes()});
    const auto extra = [&](std::string_view name) {
        const program::Class* type = loaded.program->find_in_project(name);
        return type != nullptr ? &type->file() : nullptr;
    };
    EXPECT_EQ(find_tests(loaded.type("Five").file(), *without_tests.program, extra).methods.size(), 3U);
}

TEST_F(FindTests, KnowsWhatRunsBeforeTests) {
    std::vector<std::string> found;
    for (const program::Class* type : loaded.program->classes()) {
        for (const classfile::MethodInfo& method : type->file().methods) {
            if (is_set_up(type->file(), method))
                found.push_back(std::string(type->name()) + '.' + std::string(method.name));
        }
    }
    EXPECT_THAT(found, UnorderedElementsAre("Three.setUp", "Five.prepare", "Ng.prepare", "Laws.prepare"));
}

TEST(Names, MatchWholeByPackageOrBySimpleName) {
    EXPECT_TRUE(means("org/junit/Test", Meaning::test));
    EXPECT_FALSE(means("org/junit/Tests", Meaning::test));
    EXPECT_FALSE(means("my/Test", Meaning::test));
    EXPECT_TRUE(means("org/mockito/Mockito", Meaning::test_library));
    EXPECT_TRUE(means("jakarta/inject/Inject", Meaning::injects));
    EXPECT_FALSE(means("my/DoNotInject", Meaning::injects));
    EXPECT_TRUE(means("/src/main/resources/META-INF/beans.xml", Meaning::settings_folder));
    EXPECT_FALSE(means("", Meaning::logger));
    EXPECT_TRUE(simple_name_means("BeforeSuite", Meaning::shared_set_up));
    EXPECT_FALSE(simple_name_means("BeforeMethod", Meaning::shared_set_up));
}

}  // namespace
}  // namespace fika::frameworks
