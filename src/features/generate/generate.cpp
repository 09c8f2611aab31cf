#include "fika/features/generate/generate.hpp"

#include <algorithm>

#include "misses.hpp"
#include "search.hpp"

namespace fika::generate {
namespace {

SiteResult result_of(search::Campaign& campaign, search::Goal& goal, process::Clock::time_point end) {
    if (goal.state == search::Goal::State::proven) return {.site = goal.site, .scenario = goal.scenario};
    if (goal.state == search::Goal::State::drafted || goal.state == search::Goal::State::found)
        return {.site = goal.site, .miss = search::Miss::out_of_time};
    if (goal.is_open() && process::Clock::now() < end) campaign.guide_to(goal);
    return explain_miss(campaign, goal);
}

void sort_scenarios(Generation& generation) {
    std::vector<Scenario> sorted = generation.scenarios;
    std::ranges::sort(sorted, {}, &Scenario::path);
    for (SiteResult& result : generation.sites) {
        if (!result.scenario) continue;
        const auto place =
            std::ranges::lower_bound(sorted, generation.scenarios[*result.scenario].path, {}, &Scenario::path);
        result.scenario = static_cast<std::size_t>(place - sorted.begin());
    }
    generation.scenarios = std::move(sorted);
}

Generation search_for(std::vector<search::Goal> goals, const search::Subject& subject, const Options& options) {
    const program::Program& program = subject.findings.program;
    std::vector<worker::Site> sites;
    for (const search::Goal& goal : goals) {
        const reach::Site& site = subject.findings.sites[goal.site];
        sites.push_back({site.locations(), site.target, site.deferred});
    }
    const proof::Prover prover(subject.runtime, subject.class_path, program, {sites, {}, search::javac_flags(subject)},
                               subject.context);
    for (std::size_t at = 0; at < goals.size(); ++at) {
        const std::string_view why = prover.unprovable_because(at);
        if (why.empty()) continue;
        goals[at].state = search::Goal::State::given_up;
        goals[at].setback = {search::Miss::unprovable, std::string(why), 0};
    }
    worker::Instrumented instrumented = worker::instrument(
        subject.runtime, program,
        {.sites = std::move(sites), .methods = true, .branches = true, .lines = true, .guards = true}, subject.context);
    const worker::Environment environment(subject.runtime, subject.class_path, instrumented,
                                          worker::SideEffects::refused);
    instrumented.classes = {};
    search::Campaign campaign(subject, std::move(goals), std::move(instrumented.probes), options.seed);

    Generation generation = Search(subject, options, environment, prover, campaign).run();
    // Only the guided strategy has made guides, and they are needed to say how near the others came.
    const bool is_guided = std::ranges::count(options.strategies, search::StrategyKind::guided) > 0;
    const auto end = process::Clock::now() + std::chrono::seconds(is_guided ? 0 : 2);
    for (search::Goal& goal : campaign.goals) generation.sites.push_back(result_of(campaign, goal, end));
    return generation;
}

}  // namespace

Generation generate_scenarios(const search::Subject& subject, const Options& options) {
    std::vector<search::Goal> goals;
    std::vector<SiteResult> pathless;
    for (const reach::SiteId site : options.sites) {
        if (subject.findings.has_path(subject.findings.sites[site])) {
            goals.emplace_back().site = site;
        } else {
            pathless.push_back({.site = site, .miss = search::Miss::no_path});
        }
    }
    Generation generation = goals.empty() ? Generation() : search_for(std::move(goals), subject, options);
    generation.sites.insert(generation.sites.end(), pathless.begin(), pathless.end());
    std::ranges::sort(generation.sites, {}, &SiteResult::site);
    sort_scenarios(generation);
    for (SiteResult& result : generation.sites) result.detail = subject.runtime.without_scratch_names(result.detail);
    return generation;
}

}  // namespace fika::generate
