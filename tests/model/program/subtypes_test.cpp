#include "fika/model/program/subtypes.hpp"

#include <gmock/gmock.h>

#include "helpers/sample_build.hpp"

namespace fika::program {
namespace {

TEST(Subtypes, CodeMeetsTheSubtypesOnAClassPathThatItIsOn) {
    const test::SampleBuild build;
    const Program program(build.inputs, build.context);
    const Subtypes subtypes = Subtypes::of_project(program, build.context.workers);
    const auto met_by = [&](std::size_t module) {
        std::vector<std::string> names;
        for (const Class* type : subtypes.below("text/Rule")) {
            if (subtypes.can_meet(program[ModuleId(module)].classes.front(), *type))
                names.push_back(program[type->module()].name + ' ' + std::string(type->name()));
        }
        return names;
    };
    // The interface that app implements is of another version than the one that core was built with.
    EXPECT_THAT(met_by(0), testing::ElementsAre("app app/AppRule"));
    EXPECT_THAT(met_by(3), testing::ElementsAre("left twin/Twin"));
    EXPECT_THAT(met_by(4), testing::ElementsAre("right twin/Twin"));
}

TEST(Subtypes, OfDependenciesAreThoseOfOneView) {
    const test::SampleBuild build;
    const Program program(build.inputs, build.context);
    const Program& app = program.from(ModuleId(2));
    const Subtypes subtypes = Subtypes::of_dependencies(app, build.context.workers);
    ASSERT_EQ(subtypes.below("java/lang/Object").size(), 1);
    EXPECT_THAT(app[subtypes.below("java/lang/Object").front()->artifact()].root.location(),
                testing::EndsWith("text-2"));
}

}  // namespace
}  // namespace fika::program
