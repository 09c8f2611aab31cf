#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fika/evidence/reach/find_sites.hpp"
#include "fika/features/why/advisories.hpp"
#include "helpers/sample_build.hpp"

namespace fika::why {
namespace {

using testing::ElementsAre;

class WhyInModules : public testing::Test {
protected:
    Answers ask(const std::string& text) {
        const Query query{Query::Kind::method, text, "CVE-1", "the test"};
        return answer({&query, 1}, program_, reaches_, suppliers_, build_.context);
    }

    std::string jar_of(const Result& result) const {
        return Path(program_[result.artifact()].root.location()).filename();
    }

    std::vector<std::string> results_for(const std::string& pattern) {
        std::vector<std::string> lines;
        for (const Result& result : ask(pattern).results) {
            lines.push_back(fmt::format("{} {} {}: {}", jar_of(result), name_of(result.scope),
                                        result.is_reached() ? "reached" : "unreached",
                                        test::names_of(program_, result.modules)));
        }
        return lines;
    }

    test::SampleBuild build_;
    program::Program program_{build_.inputs, build_.context};
    callgraph::CallGraph graph_{program_, build_.context};
    reach::ThirdPartyRules rules_;
    reach::Sites sites_ = find_sites(graph_, rules_, coverage::Coverage({}, program_, build_.context), build_.context);
    std::vector<reach::LibraryReach> reaches_ = reach_libraries(graph_, sites_, build_.context, nullptr);
    Suppliers suppliers_{program_, rules_.package_map, build_.context.limits};
};

TEST_F(WhyInModules, EachVersionHasItsOwnResult) {
    EXPECT_THAT(results_for("Text.quote"),
                ElementsAre("text-1 compile reached: core war", "text-2 compile reached: app"));
    EXPECT_THAT(results_for("Text.trim"),
                ElementsAre("text-1 compile unreached: core war left", "text-2 compile reached: app"));
}

TEST_F(WhyInModules, OnlyTheVersionThatIsReachedIsAffected) {
    const Answers answers = ask("text.Text.trim");
    const Statement statement = statements_of(answers).at(0);
    EXPECT_EQ(statement.verdict.status, findings::VexStatus::affected);
    ASSERT_EQ(statement.components.size(), 1);
    EXPECT_EQ(jar_of(*statement.components[0]), "text-2");
}

TEST_F(WhyInModules, ATestOnlyLibraryIsNotPresent) {
    EXPECT_THAT(results_for("check.Check.that"), ElementsAre("check test unreached: core"));
    const Statement statement = statements_of(ask("check.Check.that")).at(0);
    EXPECT_EQ(statement.verdict.reason, findings::VexReason::not_present);
    EXPECT_TRUE(statement.components.empty());
}

TEST_F(WhyInModules, WhatATestLibraryInheritsMayShip) {
    EXPECT_THAT(results_for("check.FakeText.quote"), ElementsAre("text-1 compile reached: core war"));
    EXPECT_EQ(statements_of(ask("check.FakeText.quote")).at(0).verdict.status, findings::VexStatus::affected);
}

TEST_F(WhyInModules, AStatementIsAboutTheModulesThatHaveTheJar) {
    const auto products_for = [&](const std::string& pattern) {
        const Answers answers = ask(pattern);
        std::string text;
        for (const auto& [module, components] : products_of(statements_of(answers).at(0), program_)) {
            text += ' ' + program_[module].name;
            for (const Result* result : components) text += ':' + jar_of(*result);
        }
        return text;
    };
    EXPECT_EQ(products_for("text.Text.trim"), " app:text-2");
    EXPECT_EQ(products_for("text.Text.quote"), " core:text-1 war:text-1 app:text-2");
    EXPECT_EQ(products_for("host.Host.serve"), " left right");
    EXPECT_EQ(products_for("check.Check.that"), " core war app left right");
}

TEST_F(WhyInModules, APartOfAClassPathProvesNoAbsence) {
    build_.inputs.modules[3].knows_class_path = false;
    const program::Program program(build_.inputs, build_.context);
    const callgraph::CallGraph graph(program, build_.context);
    const reach::Sites no_sites;
    const auto reaches = reach_libraries(graph, no_sites, build_.context, nullptr);
    const auto status_with = [&](bool class_path_was_given) {
        const Query query{Query::Kind::method, "org.transitive.Parser.parse", "CVE-1", "the test"};
        Suppliers suppliers(program, rules_.package_map, build_.context.limits);
        const Answers answers = answer({&query, 1}, program, reaches, suppliers, build_.context, class_path_was_given);
        return statements_of(answers).at(0).verdict.status;
    };
    EXPECT_EQ(status_with(false), findings::VexStatus::under_investigation);
    EXPECT_EQ(status_with(true), findings::VexStatus::not_affected);
}

TEST_F(WhyInModules, AProvidedLibraryIsNeitherAffectedNorSafe) {
    EXPECT_THAT(results_for("Host.serve"), ElementsAre("host provided reached: left right"));
    EXPECT_EQ(statements_of(ask("host.Host.serve")).at(0).verdict.status, findings::VexStatus::under_investigation);
}

TEST_F(WhyInModules, ACallThatAnotherModulesVersionLacksIsABlindSpot) {
    const Answers answers = ask("Text.unused");
    ASSERT_EQ(answers.blind_spots.size(), 1);
    EXPECT_EQ(answers.blind_spots[0].kind, callgraph::BlindSpot::Kind::missing_member);
    EXPECT_EQ(answers.blind_spots[0].target.name, "gone");
}

}  // namespace
}  // namespace fika::why
