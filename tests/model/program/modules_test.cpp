#include <gmock/gmock.h>

#include "fika/model/program/resolution.hpp"
#include "helpers/java.hpp"

namespace fika::program {
namespace {

using testing::ElementsAre;
using workspace::Scope;

/// Two modules that each have `app.Main`, and use one jar over two versions of its superclass.
class Modules : public testing::Test {
protected:
    archive::ClassRoot root(const test::Files& sources, const std::string& class_path = ".") {
        return {opener_.open(test::compile(sources, {"-cp", class_path}) / "classes"), {}};
    }

    archive::ClassRoot main_class(const std::string& method) {
        return root({{"app/Main.java", "package app; public class Main { void " + method + "() {} }"}});
    }

    Context context_;
    archive::Opener opener_{context_.limits};
    archive::ClassRoot old_ = root({{"v/Base.java", "package v; public class Base { public void old() {} }"}});
    archive::ClassRoot new_ = root({{"v/Base.java", "package v; public class Base { public void fresh() {} }"}});
    archive::ClassRoot shared_ =
        root({{"s/Sub.java", "package s; public class Sub extends v.Base {}"}}, old_.location());
    archive::ClassRoot checks_ = root({{"t/Check.java", "package t; public class Check {}"}});
    archive::ClassRoot tests_ = root({{"app/MainTest.java", "package app; class MainTest {}"}});
    ProgramInputs inputs_{{
        {.name = "a",
         .classes = {main_class("a")},
         .test_classes = {tests_},
         .class_path = {{shared_, Scope::compile}, {old_, Scope::runtime}, {checks_, Scope::test}}},
        {.name = "b", .classes = {main_class("b")}, .class_path = {{new_, Scope::compile}, {shared_, Scope::compile}}},
    }};
    const ModuleId a_{0};
    const ModuleId b_{1};
};

TEST_F(Modules, EachHasItsOwnClassOfOneName) {
    const Program program(inputs_, context_);
    ASSERT_EQ(program.namesakes("app/Main").size(), 2U);
    EXPECT_NE(program.from(a_).find("app/Main")->find_method({"a", "()V"}), nullptr);
    EXPECT_NE(program.from(b_).find("app/Main")->find_method({"b", "()V"}), nullptr);
    EXPECT_FALSE(program.from(a_).sees(*program.from(b_).find("app/Main")));
    EXPECT_TRUE(context_.diagnostics.sorted().empty());
}

TEST_F(Modules, ASharedJarIsLoadedOnceButInheritsFromTheVersionOfEachModule) {
    const Program program(inputs_, context_);
    EXPECT_EQ(program.from(a_).find("s/Sub"), program.from(b_).find("s/Sub"));
    EXPECT_NE(resolve_method(program.from(a_), {"s/Sub", "old", "()V"}).member, nullptr);
    EXPECT_EQ(resolve_method(program.from(b_), {"s/Sub", "old", "()V"}).member, nullptr);
    EXPECT_NE(resolve_method(program.from(b_), {"s/Sub", "fresh", "()V"}).member, nullptr);
    EXPECT_FALSE(program.from(a_).provenance("v/Base").shadowed);
}

TEST_F(Modules, AClashIsOneWithinAClassPath) {
    inputs_.modules[1].class_path.push_back({old_, Scope::compile});
    const Program program(inputs_, context_);
    const Provenance base = program.from(b_).provenance("v/Base");
    EXPECT_EQ(program[base.artifact].root.location(), new_.location());
    EXPECT_EQ(program[base.shadowed].root.location(), old_.location());
    EXPECT_THAT(program.from(b_).dependency_class_names(), testing::UnorderedElementsAre("s/Sub", "v/Base"));
}

TEST_F(Modules, OnlyTestsSeeTestsAndTheirLibraries) {
    const Program program(inputs_, context_);
    EXPECT_EQ(program.from(a_).provenance("t/Check").origin, Origin::missing);
    EXPECT_EQ(program.from(a_).provenance("app/MainTest").origin, Origin::missing);
    EXPECT_EQ(program.from_tests_of(a_).provenance("t/Check").origin, Origin::dependency);
    const Class& test = *program.from_tests_of(a_).find("app/MainTest");
    EXPECT_TRUE(test.is_test());
    EXPECT_FALSE(test.in_project());
    EXPECT_EQ(&program.from(test), &program.from_tests_of(a_));
}

TEST_F(Modules, TestsMayRunWithAnotherVersionThanShips) {
    inputs_.modules[0].test_class_path = {new_, shared_};
    const Program program(inputs_, context_);
    EXPECT_EQ(program.from_tests_of(a_).find("v/Base"), program.from(b_).find("v/Base"));
    EXPECT_NE(program.from(a_).find("v/Base"), program.from(b_).find("v/Base"));
}

TEST_F(Modules, AnalysedTestsAreNumberedWhateverThePackagesOfTheProject) {
    inputs_.analyses_tests = true;
    inputs_.project_packages = PackageSet{"app.Main"};
    const Program program(inputs_, context_);
    std::vector<Origin> origins;
    for (const Class* type : program.classes()) origins.push_back(type->origin());
    EXPECT_THAT(origins, ElementsAre(Origin::project, Origin::project, Origin::test));
}

TEST_F(Modules, AModuleWithoutClassesSeesTheModulesThatItPacks) {
    inputs_.modules.push_back({.name = "war", .class_path = {{inputs_.modules[1].classes[0], Scope::runtime}}});
    const Program program(inputs_, context_);
    const Provenance main = program.from(ModuleId(2)).provenance("app/Main");
    EXPECT_EQ(main.origin, Origin::project);
    EXPECT_EQ(program[main.artifact].module, b_);
}

TEST_F(Modules, AnUnknownClassPathHasTheOtherModulesButNoneOfTheirJars) {
    inputs_.modules.push_back({.name = "unknown", .knows_class_path = false});
    const Program program(inputs_, context_);
    EXPECT_EQ(program.from(ModuleId(2)).provenance("app/Main").origin, Origin::project);
    EXPECT_EQ(program.from(ModuleId(2)).provenance("v/Base").origin, Origin::missing);
}

TEST_F(Modules, AModulesCopyOfAJdkClassIsNoSupertypeInTheJdk) {
    const Path copy =
        test::compile({{"org/w3c/dom/Node.java", "package org.w3c.dom; public interface Node {}"}}, {"--release", "8"});
    inputs_.modules[0].classes.push_back({opener_.open(copy / "classes"), {}});
    inputs_.jdk = open_jdk(archive::find_jdk_home().value_or("no JDK on the PATH"), opener_);
    const Program program(inputs_, context_);
    for (const ModuleId module : {a_, b_}) {
        const Program& view = program.from(module);
        EXPECT_EQ(view.lineage(*view.find("org/w3c/dom/Element")).interfaces.at(0)->origin(), Origin::platform);
    }
}

}  // namespace
}  // namespace fika::program
