#include "fika/report/sarif/sarif.hpp"

#include <gmock/gmock.h>

#include "helpers/reported.hpp"

namespace fika::report {
namespace {

TEST(Sarif, HasAResultForEachUntestedNamesake) {
    const std::string text = test::Reported().written_by(write_sarif);
    EXPECT_THAT(text, testing::HasSubstr(R"("callSite": "left:shop/Same.run()V@0")"));
    EXPECT_THAT(text, testing::HasSubstr(R"("callSite": "right:shop/Same.run()V@0")"));
    EXPECT_THAT(text, testing::HasSubstr(R"("module": "right")"));
    EXPECT_THAT(text, testing::Not(testing::HasSubstr("V@3")));
}

}  // namespace
}  // namespace fika::report
