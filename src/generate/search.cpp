#include "search.hpp"

#include <algorithm>

#include "fika/process/interrupt.hpp"
#include "misses.hpp"

namespace fika::generate {
namespace {

using namespace std::chrono_literals;
using process::Clock;

constexpr std::size_t drafts_per_proof = 32;
constexpr unsigned rounds_before_proof = 40;
constexpr unsigned rounds_per_reset = 64;
constexpr unsigned rounds_per_restart = 1024;

std::unique_ptr<Strategy> make_strategy(StrategyKind kind, Campaign& campaign, const Options& options) {
    switch (kind) {
        case StrategyKind::random: return make_random_strategy(campaign);
        case StrategyKind::guided: return make_guided_strategy(campaign);
        case StrategyKind::solver: break;
    }
    return make_solver_strategy(campaign, options);
}

/// Starting JVMs, and then compiling each test and running it three times.
Clock::duration proof_estimate(std::size_t drafts, Clock::duration cold_run) {
    return drafts == 0 ? 0s : 3s + static_cast<long>(drafts) * (60ms + 4 * cold_run);
}

}  // namespace

Search::Search(const Subject& subject, const Options& options, const jvm::Space& space, const jvm::Prover& prover,
               Campaign& campaign)
    : options_(options),
      campaign_(campaign),
      runner_(space, subject.context.workers, options.end),
      drafter_(campaign, runner_),
      proving_(subject, options, prover, campaign, runner_) {
    for (const StrategyKind kind : options.strategies)
        strategies_.emplace_back(kind, make_strategy(kind, campaign, options));
}

/// Early enough to prove what is waiting, and one more.
Clock::time_point Search::end_of_search() const {
    const auto needed = proof_estimate(proving_.waiting() + 1, drafter_.typical_cold_run()) * (1.3 * proof_slowness_);
    return options_.end -
           std::min(std::chrono::duration_cast<Clock::duration>(needed), (options_.end - start_) * 2 / 3);
}

bool Search::has_time() const { return Clock::now() < end_of_search() && !process::interrupted(); }

Generation Search::run() {
    bool has_candidates = true;
    while (!process::interrupted()) {
        const bool goes_on = has_candidates && campaign_.has_open_goal() && has_time();
        if (goes_on) has_candidates = run_round();
        if (!goes_on && (proving_.waiting() == 0 || Clock::now() >= options_.end)) break;
        // A proof starts three JVMs, so it waits for more drafts while they keep coming.
        if (proving_.waiting() > 0 && (!goes_on || ++rounds_since_draft_ > rounds_before_proof)) prove();
        report_progress();
    }
    const bool is_done = proving_.waiting() == 0 && (!campaign_.has_open_goal() || (!has_candidates && has_time()));
    return {.scenarios = proving_.take_scenarios(),
            .sites = {},
            .stop = is_done                  ? Stop::nothing_left
                    : process::interrupted() ? Stop::interrupt
                                             : Stop::time_limit,
            .runs = runner_.runs()};
}

bool Search::run_round() {
    runner_.set_end(end_of_search());
    if (++rounds_ % rounds_per_reset == 0) runner_.forget_static_state(rounds_ % rounds_per_restart == 0);
    if (rounds_ % rounds_per_reset == 0) seen_.clear();

    bool has_candidates = false;
    for (const auto& [kind, strategy] : strategies_) {
        std::vector<Candidate> candidates = strategy->propose();
        has_candidates = has_candidates || !candidates.empty();
        std::erase_if(candidates, [&](const Candidate& candidate) {
            return !campaign_.admits(candidate.sequence) || !seen_.insert(candidate.sequence.hash()).second;
        });
        std::vector<sequence::Sequence> sequences;
        sequences.reserve(candidates.size());
        for (Candidate& candidate : candidates) sequences.push_back(std::move(candidate.sequence));
        const std::vector<jvm::SequenceRun> runs = runner_.run_all(sequences);
        for (std::size_t at = 0; at < runs.size(); ++at) {
            Candidate& candidate = candidates[at];
            candidate.sequence = std::move(sequences[at]);
            strategy->learn(candidate, runs[at], campaign_.learn(candidate.sequence, candidate.package, runs[at]));
            if (candidate.goal != nullptr) note_setback(*candidate.goal, campaign_.guide_to(*candidate.goal), runs[at]);
            note_finds(candidate, kind, runs[at]);
        }
    }
    draft_finds();
    return has_candidates;
}

void Search::note_finds(const Candidate& candidate, StrategyKind strategy, const jvm::SequenceRun& run) {
    const auto rank = [](bool completed, sequence::Variable length) { return std::pair(!completed, length); };
    for (const jvm::Trace::Hit& hit : run.trace.hits) {
        const std::size_t index = hit.probe.index();
        if (index >= campaign_.goals.size()) break;
        Goal& goal = campaign_.goals[index];
        if (hit.distance != 0 || !goal.is_open()) continue;
        if (!is_clean(run)) {
            note_setback(goal, campaign_.guide_to(goal), run);
            continue;
        }
        const auto known = finds_.find(index);
        const Find* best = known != finds_.end() ? &known->second.best : nullptr;
        if (best != nullptr &&
            rank(run.completed(), run.statements_run()) >= rank(best->completed, best->candidate.sequence.size()))
            continue;
        const Find find{
            {candidate.sequence.prefix(run.statements_run() + 1), candidate.package}, strategy, run.completed()};
        if (goal.needs_public_calls && calls_hidden_code(find.candidate.sequence, campaign_.materials.actions))
            continue;
        finds_.try_emplace(index, Finds{find, {}}).first->second.best = find;
    }
}

void Search::draft_finds() {
    // What runs only once for each loader is dear to minimise, and mostly comes free with another site's test.
    std::vector<std::size_t> once_only;
    for (const auto& [goal, finds] : finds_) {
        if (!campaign_.goals[goal].is_open() || !has_time()) continue;
        if (drafter_.is_repeatable(goal, finds.best)) {
            draft(goal);
        } else {
            once_only.push_back(goal);
        }
    }
    for (const std::size_t goal : once_only) {
        if (campaign_.goals[goal].is_open() && has_time()) draft(goal);
    }
    finds_.clear();
}

void Search::draft(std::size_t goal) {
    runner_.set_end(end_of_search());
    const Finds& finds = finds_.at(goal);
    if (std::optional<Draft> drafted = drafter_.draft(goal, finds.best, finds.first)) {
        proving_.add(std::move(*drafted));
        rounds_since_draft_ = 0;
    }
    if (proving_.waiting() >= drafts_per_proof) prove();
}

void Search::prove() {
    const Clock::duration estimate = proof_estimate(proving_.waiting(), drafter_.typical_cold_run());
    const Clock::time_point start = Clock::now();
    runner_.set_end(options_.end);
    proving_.prove_waiting();
    proof_slowness_ = std::max(std::chrono::duration<double>(Clock::now() - start) / estimate, 0.7 * proof_slowness_);
    rounds_since_draft_ = 0;
    report_progress();
}

void Search::report_progress() const {
    if (!options_.on_progress) return;
    const auto proven = std::ranges::count(campaign_.goals, Goal::State::proven, &Goal::state);
    options_.on_progress({campaign_.goals.size(), static_cast<std::size_t>(proven), runner_.runs()});
}

}  // namespace fika::generate
