#include "scenario_classes.hpp"

#include <gmock/gmock.h>

#include "helpers/java.hpp"

namespace fika::proof {
namespace {

TEST(ScenarioClasses, MayReplaceTheirCompiledCopyAmongTheTestsButNoClassOfTheProject) {
    const Context context;
    archive::Opener opener(context.limits);
    const Path main = test::compile({{"Shop.java", "class Shop {}"}}) / "classes";
    const Path tests = test::compile({{"ShopFikaTest.java", "class ShopFikaTest {}"}}) / "classes";
    const program::Program whole(
        {.modules = {{.classes = {{opener.open(main), {}}}, .test_classes = {{opener.open(tests), {}}}}}}, context);
    const program::Program& view = whole.from_tests_of(program::ModuleId(0U));
    const auto refusal_of = [&](const std::string& name) {
        const worker::Classes classes{{name, std::string(view.find(name)->file().bytes.view())}};
        return ScenarioClasses(classes, view).refusal();
    };
    EXPECT_EQ(refusal_of("ShopFikaTest"), "");
    EXPECT_THAT(refusal_of("Shop"), testing::HasSubstr("defines Shop"));
}

}  // namespace
}  // namespace fika::proof
