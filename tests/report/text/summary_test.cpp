#include "fika/report/text/summary.hpp"

#include <gmock/gmock.h>

#include "helpers/reported.hpp"

namespace fika::report {
namespace {

TEST(SummaryText, ShowsEachModuleAndThatOfEachCall) {
    const std::string text = summary_text(test::Reported().analysis, {});
    EXPECT_THAT(text, testing::HasSubstr("  Module  Calls  Covered  Uncovered  Unknown\n"
                                         "  left        2        0          2        0\n"
                                         "  right       2        1          1        0\n"));
    EXPECT_THAT(text, testing::HasSubstr("  right: shop/Same.java:2  run()\n      Text.trim()\n"));
}

}  // namespace
}  // namespace fika::report
