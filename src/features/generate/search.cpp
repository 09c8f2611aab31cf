#include "search.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/support/process/interrupt.hpp"
#include "misses.hpp"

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

}  // namespace

Search::Search(const search::Subject& subject, const Options& options, const worker::Environment& environment,
               const proof::Prover& prover, search::Campaign& campaign)
    : options_(options),
      campaign_(campaign),
      runner_(environment, subject.context.workers, options.end),
      drafter_(campaign, runner_),
      proving_(subject, options, prover, campaign, runner_),
      portfolio_(subject, options, campaign, runner_),
      finds_(campaign) {}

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
    return {.scenarios = proving_.take_scenarios(),
            .sites = {},
            .plan = portfolio_.take_plan(),
            .stop = is_done                  ? Stop::nothing_left
                    : process::interrupted() ? Stop::interrupt
                                             : Stop::time_limit,
            .runs = runner_.runs()};
}

bool Search::run_round() {
    runner_.set_end(end_of_search());
    if (rounds_ % rounds_per_reset == 0) portfolio_.forget_static_state(rounds_ % rounds_per_restart == 0);
    ++rounds_;
    const auto note = [&](search::StrategyKind kind, const search::Candidate& candidate,
                          const sequence::SequenceRun& run) {
        if (candidate.goal != nullptr) note_setback(*candidate.goal, campaign_.guide_to(*candidate.goal), run);
        finds_.note(candidate, kind, run);
    };
    const bool has_candidates = !portfolio_.run_round(note).empty();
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
    const auto proven = std::ranges::count(campaign_.goals, search::Goal::State::proven, &search::Goal::state);
    options_.on_progress(
        fmt::format("{} of {} proven, {}", proven, campaign_.goals.size(), counted(runner_.runs(), "run")));
}

}  // namespace fika::generate
