#include "fika/evidence/reach/library_reach.hpp"

#include <gmock/gmock.h>

#include "fika/evidence/reach/find_sites.hpp"
#include "helpers/sample_build.hpp"

namespace fika::reach {
namespace {

std::vector<std::string> describe_class_paths(const test::SampleBuild& build) {
    const program::Program program(build.inputs, build.context);
    std::vector<std::string> lines;
    for (const ClassPath& path : class_paths_of(program)) {
        std::string& line = lines.emplace_back(test::names_of(program, path.modules) + ':');
        for (const program::Class* type : path.classes) line += ' ' + program[type->module()].name;
    }
    return lines;
}

TEST(ClassPaths, ModulesThatRunTheSameCodeShareOne) {
    EXPECT_THAT(describe_class_paths({}),
                testing::ElementsAre("core war: core", "app: app core", "left: left", "right: right"));
}

TEST(ClassPaths, AnUnknownOneHasTheModulesWhoseLibrariesItHas) {
    test::SampleBuild build;
    build.inputs.modules[3].knows_class_path = false;
    EXPECT_THAT(describe_class_paths(build), testing::Contains("left: core left"));
}

TEST(LibraryReach, ACoveredSiteProvesNothingForAnotherVersion) {
    const test::SampleBuild build;
    const program::Program program(build.inputs, build.context);
    const callgraph::CallGraph graph(program, build.context);
    Sites sites = find_sites(graph, {}, coverage::Coverage({}, program, build.context), build.context);
    for (Site& site : sites) site.coverage.verdict = coverage::Verdict::covered;

    std::vector<Evidence> evidence;
    for (const LibraryReach& reach : reach_libraries(graph, sites, build.context, nullptr)) {
        const program::Class* text = reach.class_path().view->find("text/Text");
        evidence.push_back(reach.evidence(*text->find_method({"quote", "(Ljava/lang/String;)Ljava/lang/String;"})));
    }
    EXPECT_THAT(evidence,
                testing::ElementsAre(Evidence::executed, Evidence::reachable, Evidence::no_path, Evidence::no_path));
}

}  // namespace
}  // namespace fika::reach
