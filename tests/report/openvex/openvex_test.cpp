#include "fika/report/openvex/openvex.hpp"

#include <gmock/gmock.h>

#include "helpers/sample_build.hpp"

namespace fika::report {
namespace {

TEST(OpenVex, PrintsTheVerdictThatItIsGiven) {
    const test::SampleBuild build;
    const program::Program program(build.inputs, build.context);
    const callgraph::CallGraph graph(program, build.context);
    const reach::Sites sites;
    const reach::Attribution attribution;
    const reach::Routes routes(graph, {}, build.context);
    const findings::Findings findings{program, graph, sites, attribution, routes};
    const workspace::PackageMap no_map;
    why::Suppliers suppliers(program, no_map, build.context.limits);
    const why::Answers answers{.blind_spots = {{callgraph::BlindSpot::Kind::no_jdk}}};
    const why::Statement statements[] = {
        {"CVE-1", {findings::VexStatus::not_affected, findings::VexReason::not_present}},
        {"CVE-2", {findings::VexStatus::under_investigation, findings::VexReason::blind_spots}}};

    const std::chrono::sys_seconds second_day(std::chrono::days(1));
    const std::string text = openvex({findings, answers, suppliers}, statements, {"author", "tool", second_day});
    EXPECT_THAT(text, testing::ContainsRegex("1970-01-02T00:00:00Z.*CVE-1.*not_affected.*component_not_present.*"
                                             "CVE-2.*under_investigation.*could hide one: no JDK"));
}

}  // namespace
}  // namespace fika::report
