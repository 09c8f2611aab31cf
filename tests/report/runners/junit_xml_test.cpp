#include "fika/report/runners/junit_xml.hpp"

#include <gmock/gmock.h>

namespace fika::report {
namespace {

TEST(JunitXml, CountsSkippedTestsAndEscapesNames) {
    select::Run run;
    run.results.push_back({{.type = "a.ATest", .method = "one", .name = "one(a<b)"}});
    run.results.push_back({{.type = "a.ATest", .method = "two", .status = worker::TestStatus::skipped}});
    const std::string xml = junit_xml(run);
    EXPECT_THAT(xml, testing::HasSubstr(R"(<testsuite name="a.ATest" tests="2" failures="0" errors="0" skipped="1")"));
    EXPECT_THAT(xml, testing::Not(testing::HasSubstr("a<b")));
}

}  // namespace
}  // namespace fika::report
