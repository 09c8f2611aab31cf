#include "fika/report/html/html.hpp"

#include <gmock/gmock.h>

#include "helpers/reported.hpp"

namespace fika::report {
namespace {

TEST(Html, KeepsTheFilesOfNamesakesApart) {
    EXPECT_THAT(
        test::Reported().written_by(write_html),
        testing::HasSubstr(R"([["shop/Only.java",null],["left:shop/Same.java",null],["right:shop/Same.java",null]])"));
}

TEST(Html, NoTextEndsTheScript) {
    test::Reported build;
    build.analysis.title = "</script>";
    EXPECT_THAT(build.written_by(write_html), testing::HasSubstr(R"("title": "\u003c/script>")"));
}

}  // namespace
}  // namespace fika::report
