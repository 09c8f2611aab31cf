#include "search.hpp"

#include <algorithm>

#include "fika/support/process/interrupt.hpp"
#include "misses.hpp"
#include "strategies.hpp"

namespace fika::generate {
namespace {

using namespace std::chrono_literals;
using process::Clock;

/// Proofs start small and double, so each is a fair guide to how long the next will take.
constexpr std::size_t drafts_in_first_proof = 8;
constexpr std::size_t most_drafts_in_proof = 64;
constexpr unsigned rounds_per_drafting = 16;
constexpr unsigned rounds_before_proof = 64;
constexpr unsigned rounds_per_reset = 64;
constexpr unsigned rounds_per_restart = 1024;

std::unique_ptr<search::Strategy> make_strategy(search::StrategyKind kind, search::Campaign& campaign,
                                                const Options& options) {
    switch (kind) {
        case search::StrategyKind::random: return search::make_random_strategy(campaign);
        case search::StrategyKind::guided: return search::make_guided_strategy(campaign);
        case search::StrategyKind::combinatorial: return make_combinatorial_strategy(campaign, options.plan);
        case search::StrategyKind::solver: break;
    }
    return search::make_solver_strategy(campaign, {options.solver, options.strategies, options.end});
}

}  // namespace

Search::Search(const search::Subject& subject, const Options& options, const worker::Environment& environment,
               const proof::Prover& prover, search::Campaign& campaign)
    : options_(options),
      campaign_(campaign),
      runner_(environment, subject.context.workers, options.end),
      drafter_(campaign, runner_),
      proving_(subject, options, prover, campaign, runner_),
      finds_(campaign) {
    for (const search::StrategyKind kind : options.strategies)
        strategies_.emplace_back(kind, make_strategy(kind, campaign, options));
}

/// An estimate that errs on the long side.
Clock::duration Search::proof_time(std::size_t drafts) const {
    // The first proof starts javac and three JVMs.
    if (last_proof_.drafts == 0) return 2s + 8 * drafter_.first_cold_run();
    const auto known = static_cast<long>(std::max(last_proof_.drafts, drafts_in_first_proof));
    const auto wanted = static_cast<long>(drafts);
    return last_proof_.time * std::max(4 * wanted, 3 * wanted + known) / (4 * known);
}

/// Early enough to prove what is waiting, and one more.
Clock::time_point Search::end_of_search() const {
    return options_.end - std::min(proof_time(proving_.waiting() + 1) * 5 / 4, (options_.end - start_) / 2);
}

bool Search::has_time() const { return Clock::now() < end_of_search() && !process::interrupted(); }

Generation Search::run() {
    bool has_candidates = true;
    while (!process::interrupted()) {
        const bool goes_on = has_candidates && campaign_.has_open_goal() && has_time();
        if (goes_on) has_candidates = run_round();
        if (!goes_on && (proving_.waiting() == 0 || Clock::now() >= options_.end)) break;
        // A proof starts three JVMs, so drafts wait for others, and the longer the older the search is.
        if (proving_.waiting() > 0 && (!goes_on || rounds_ >= 2 * rounds_at_proof_ + rounds_before_proof)) prove();
        report_progress();
    }
    const bool is_done =
        proving_.waiting() == 0 && finds_.empty() && (!campaign_.has_open_goal() || (!has_candidates && has_time()));
    std::optional<Plan> plan;
    for (const auto& [kind, strategy] : strategies_) {
        if (kind == search::StrategyKind::combinatorial) plan = dynamic_cast<PlanStrategy&>(*strategy).take_plan();
    }
    return {.scenarios = proving_.take_scenarios(),
            .sites = {},
            .plan = std::move(plan),
            .stop = is_done                  ? Stop::nothing_left
                    : process::interrupted() ? Stop::interrupt
                                             : Stop::time_limit,
            .runs = runner_.runs()};
}

bool Search::run_round() {
    runner_.set_end(end_of_search());
    if (rounds_ % rounds_per_reset == 0) {
        runner_.forget_static_state(rounds_ % rounds_per_restart == 0);
        seen_.clear();
    }
    ++rounds_;

    bool has_candidates = false;
    for (const auto& [kind, strategy] : strategies_) {
        std::vector<search::Candidate> candidates = strategy->propose();
        has_candidates = has_candidates || !candidates.empty();
        const std::vector<sequence::SequenceRun> runs = search::run_candidates(candidates, seen_, campaign_, runner_);
        for (std::size_t at = 0; at < runs.size(); ++at) {
            const search::Candidate& candidate = candidates[at];
            strategy->learn(candidate, runs[at], campaign_.learn(candidate.sequence, candidate.package, runs[at]));
            if (candidate.goal != nullptr) note_setback(*candidate.goal, campaign_.guide_to(*candidate.goal), runs[at]);
            finds_.note(candidate, kind, runs[at]);
        }
    }
    const bool is_late = Clock::now() > start_ + (options_.end - start_) / 2;
    if (rounds_ % rounds_per_drafting == 0 || is_late || !has_candidates || !campaign_.has_open_goal()) draft_finds();
    return has_candidates;
}

void Search::draft_finds() {
    while (has_time()) {
        const std::optional<Finds::ForGoal> found = finds_.take();
        if (!found) break;
        runner_.set_end(end_of_search());
        if (std::optional<Draft> draft = drafter_.draft(found->goal, *found->best, *found->first))
            proving_.add(std::move(*draft));
        if (proving_.waiting() >= std::clamp(2 * last_proof_.drafts, drafts_in_first_proof, most_drafts_in_proof))
            prove();
    }
}

void Search::prove() {
    const Clock::time_point start = Clock::now();
    // A proof that the time limit cuts short proves nothing, so near the limit the drafts go in parts.
    std::size_t count = proving_.waiting();
    while (count > 2 && last_proof_.drafts > 0 && start + proof_time(count) > options_.end) count -= count / 3;
    runner_.set_end(options_.end);
    proving_.prove_waiting(count);
    last_proof_ = {count, Clock::now() - start};
    rounds_at_proof_ = rounds_;
    report_progress();
}

void Search::report_progress() const {
    if (!options_.on_progress) return;
    const auto proven = std::ranges::count(campaign_.goals, search::Goal::State::proven, &search::Goal::state);
    options_.on_progress({campaign_.goals.size(), static_cast<std::size_t>(proven), runner_.runs()});
}

}  // namespace fika::generate
