#include "fika/features/generate/generate.hpp"

#include <algorithm>

#include "fika/support/process/interrupt.hpp"
#include "misses.hpp"
#include "scheduling.hpp"
#include "site_search.hpp"

namespace fika::generate {
namespace {

/// The sites of one source file stay in one shard, since one scenario often serves several.
std::vector<reach::SiteId> untested_sites(const findings::Findings& findings, Shard shard) {
    std::map<std::string, std::vector<reach::SiteId>> by_file;
    for (std::size_t at = 0; at < findings.sites.size(); ++at) {
        const reach::Site& site = findings.sites[reach::SiteId(at)];
        if (!site.is_covered()) by_file[findings.program[site.caller()].owner->source_path()].emplace_back(at);
    }
    std::vector<std::size_t> sizes;
    sizes.reserve(by_file.size());
    for (const auto& entry : by_file) sizes.push_back(entry.second.size());
    const std::vector<bool> is_own = shard_of(sizes, shard);
    std::vector<reach::SiteId> sites;
    for (auto next = is_own.begin(); const auto& entry : by_file) {
        if (*next++) sites.insert(sites.end(), entry.second.begin(), entry.second.end());
    }
    std::ranges::sort(sites);
    return sites;
}

/// The site's own module, unless only other modules have an entry point that leads there.
program::ModuleId module_to_test_in(const reach::Site& site, const findings::Findings& findings) {
    const program::Program& program = findings.program;
    const program::Class& owner = *program[site.caller()].owner;
    program::ModuleId other;
    for (const program::MethodId entry : findings.entry_points(site)) {
        const program::Class& way_in = *program[entry].owner;
        if (program.from_tests_of(owner.module()).sees(way_in)) return owner.module();
        if (!other && program.from_tests_of(way_in.module()).sees(owner)) other = way_in.module();
    }
    return other ? other : owner.module();
}

SiteResult result_of(SearchState& state, Goal& goal, process::Clock::time_point end) {
    if (goal.state == Goal::State::proven) return {.site = goal.site, .scenario = goal.scenario};
    if (goal.state == Goal::State::witnessed || goal.state == Goal::State::found)
        return {.site = goal.site, .miss = Miss::out_of_time};
    if (goal.is_open() && process::Clock::now() < end) state.guide_to(goal);
    return explain_miss(state, goal);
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

void count_results(Generation& generation, const findings::Findings& findings) {
    for (const SiteResult& result : generation.sites) {
        ++(result.scenario ? generation.by_strategy[generation.scenarios[*result.scenario].strategy]
                           : generation.by_miss[result.miss]);
        if (result.miss == Miss::no_path) continue;
        const program::ModuleId module = findings.program[findings.sites[result.site].caller()].owner->module();
        for (Tally* tally : {&generation.proven, &generation.by_module[module]})
            *tally += {result.scenario ? 1U : 0U, 1};
    }
}

void search_module(std::vector<Goal> goals, const Subject& subject, const Options& options, Generation& all) {
    const program::Program& program = subject.program;
    std::vector<worker::Site> sites;
    for (const Goal& goal : goals) {
        const reach::Site& site = subject.findings.sites[goal.site];
        sites.push_back({site.locations(), site.target, site.deferred});
    }
    const proof::Prover prover(subject.runtime, subject.class_path, program, {sites, {}, search::javac_flags(subject)},
                               subject.context);
    for (std::size_t at = 0; at < goals.size(); ++at) {
        const std::string_view why = prover.unprovable_because(at);
        if (!why.empty()) goals[at].give_up(Miss::unprovable, std::string(why));
    }
    worker::Instrumented instrumented = worker::instrument(
        subject.runtime, program,
        {.sites = std::move(sites), .methods = true, .branches = true, .lines = true, .guards = true}, subject.context);
    const worker::Environment environment(subject.runtime, subject.class_path, instrumented,
                                          worker::SideEffects::refused);
    instrumented.classes = {};
    SearchState state(subject, std::move(goals), std::move(instrumented.probes), options.seed);

    Generation generation = SiteSearch(subject, options, environment, prover, state).run();
    // Only the guided strategy has made guides, and they are needed to say how near the others came.
    const bool is_guided = std::ranges::count(options.strategies, StrategyKind::guided) > 0;
    const auto end = process::Clock::now() + std::chrono::seconds(is_guided ? 0 : 2);
    for (Goal& goal : state.goals) {
        SiteResult& result = all.sites.emplace_back(result_of(state, goal, end));
        if (result.scenario) *result.scenario += all.scenarios.size();
        result.detail = subject.runtime.without_scratch_names(result.detail);
    }
    std::ranges::move(generation.scenarios, std::back_inserter(all.scenarios));
    merge(all.plan, std::move(generation.plan));
    all.stop = std::max(all.stop, generation.stop);
    all.runs += generation.runs;
}

}  // namespace

Generation generate_scenarios(const Project& project, const Options& options) {
    const findings::Findings& findings = project.findings;
    Generation generation;
    std::map<program::ModuleId, std::vector<Goal>> goals;
    std::map<program::ModuleId, std::size_t> sizes;
    for (const reach::SiteId site : untested_sites(findings, options.shard)) {
        if (findings.has_path(findings.sites[site])) {
            const program::ModuleId module = module_to_test_in(findings.sites[site], findings);
            goals[module].emplace_back().site = site;
            ++sizes[module];
        } else {
            generation.sites.push_back({.site = site, .miss = Miss::no_path});
        }
    }
    const auto search_one = [&](const Subject& subject, const Options& own) {
        search_module(std::move(goals[subject.module]), subject, own, generation);
    };
    for (const program::ModuleId untried : for_each_module(sizes, project, options, search_one)) {
        for (const Goal& goal : goals[untried]) generation.sites.push_back({.site = goal.site});
        generation.stop = process::interrupted() ? Stop::interrupt : Stop::time_limit;
    }
    std::ranges::sort(generation.sites, {}, &SiteResult::site);
    sort_scenarios(generation);
    count_results(generation, findings);
    return generation;
}

}  // namespace fika::generate
