#include "fika/report/markdown/markdown.hpp"

#include <gmock/gmock.h>

#include "helpers/reported.hpp"

namespace fika::report {
namespace {

TEST(Markdown, ShowsEachModuleAndThatOfEachCall) {
    const std::string text = test::Reported().written_by(write_markdown);
    EXPECT_THAT(text, testing::HasSubstr("| `right` | 2 | 1 (50.0%) | 1 | 0 |\n"));
    EXPECT_THAT(text,
                testing::HasSubstr("| `left` | `shop/Only.java:1` | `Text.pad()` | no public method | uncovered |\n"));
}

}  // namespace
}  // namespace fika::report
