#include <gmock/gmock.h>

#include "fika/report/json/commands.hpp"
#include "helpers/reported.hpp"

namespace fika::report {
namespace {

TEST(SummaryJson, ListsTheClassPathOfEachModule) {
    const test::Reported build;
    const std::string json = summary_json(build.analysis);
    EXPECT_THAT(
        json, testing::HasSubstr(R"(text-2", "scope": "provided", "isModule": false, "callSites": 2, "covered": 1,)"));
    EXPECT_THAT(json, testing::HasSubstr(R"({"name": "left", "path": ")" + (build.folder / "left").native()));
    EXPECT_THAT(json, testing::HasSubstr(R"("scope": "compile", "isModule": true, "callSites": 0,)"));
}

}  // namespace
}  // namespace fika::report
