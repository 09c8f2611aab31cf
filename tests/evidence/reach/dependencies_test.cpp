#include "fika/evidence/reach/dependencies.hpp"

#include <gmock/gmock.h>

#include "helpers/two_modules.hpp"

namespace fika::reach {
namespace {

TEST(Attribution, ASiteCallsTheVersionOfItsOwnModule) {
    const test::TwoModules build;
    ASSERT_EQ(build.sites.size(), 4);
    const auto library = [&](SiteId id) { return build.program[build.attribution.usage(id).artifact].root.location(); };
    EXPECT_THAT(library(SiteId(1)), testing::EndsWith("text-1"));
    EXPECT_THAT(library(SiteId(2)), testing::EndsWith("text-2"));
    EXPECT_EQ(build.attribution.usage(SiteId(1)).scope, workspace::Scope::compile);
    EXPECT_EQ(build.attribution.usage(SiteId(2)).scope, workspace::Scope::provided);
}

TEST(Attribution, VersionsOnDifferentClassPathsDoNotClash) {
    const test::TwoModules build;
    for (const Diagnostic& diagnostic : build.context.diagnostics.sorted()) EXPECT_NE(diagnostic.code, "class-clash");
}

}  // namespace
}  // namespace fika::reach
