#include "fika/report/display/names.hpp"

#include <gmock/gmock.h>

#include "helpers/two_modules.hpp"

namespace fika::report {
namespace {

TEST(Names, OnlyTheIdsOfNamesakesHaveAModule) {
    const test::TwoModules build;
    std::vector<std::string> ids;
    for (const reach::Site& site : build.sites) ids.push_back(site_id(build.program, site));
    EXPECT_THAT(ids, testing::ElementsAre("shop/Only.hidden()V@0", "left:shop/Same.run()V@0",
                                          "right:shop/Same.run()V@0", "right:shop/Same.run()V@3"));
}

TEST(Names, AreShortAndSafeForPeople) {
    EXPECT_EQ(short_signature("a.b.Outer.Inner.go(int, java.lang.String[])"), "Outer.Inner.go(int, String[])");
    EXPECT_EQ(printable("a\x1B[0m"), "a\\x1b[0m");
    EXPECT_EQ(percentage(9999, 10000), "99.9%");
}

}  // namespace
}  // namespace fika::report
