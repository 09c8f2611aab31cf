#include "site_search.hpp"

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
constexpr std::size_t first_proof_size = 8;
constexpr std::size_t largest_proof = 64;
constexpr Clock::duration time_for_own_test = 1500ms;
constexpr unsigned rounds_per_minimising = 16;
constexpr unsigned rounds_before_proof = 64;
constexpr unsigned rounds_per_reset = 64;
constexpr unsigned rounds_per_restart = 1024;

}  // namespace

SiteSearch::SiteSearch(const Subject& subject, const Options& options, const worker::Environment& environment,
                       const proof::Prover& prover, SearchState& state)
    : options_(options),
      state_(state),
      runner_(environment, subject.context.workers, options.end),
      minimiser_(state, runner_, options.end - Clock::now() < time_for_own_test * std::ssize(state.goals)),
      scenario_prover_(subject, prover, state, runner_),
      portfolio_(subject, options, state, runner_),
      solutions_(state) {}

/// An estimate that errs on the long side.
Clock::duration SiteSearch::proof_time(std::size_t witnesses) const {
    // The first proof starts javac and five JVMs, and Mockito takes seconds to start in three of them.
    const bool has_mockito = state_.manager.style.mocking != junit::Mocking::none;
    if (last_proof_.witnesses == 0)
        return (has_mockito ? 7s : 3s) + 10 * minimiser_.first_cold_run() + 500ms * static_cast<long>(witnesses);
    const auto known = static_cast<long>(std::max(last_proof_.witnesses, first_proof_size));
    const auto wanted = static_cast<long>(witnesses);
    return last_proof_.time * std::max(4 * wanted, 3 * wanted + known) / (4 * known);
}

/// Early enough to prove what is waiting, and one more.
Clock::time_point SiteSearch::end_of_search() const {
    return options_.end - std::min(proof_time(scenario_prover_.waiting() + 1) * 5 / 4, (options_.end - start_) / 2);
}

bool SiteSearch::is_late() const { return Clock::now() > start_ + (options_.end - start_) / 2; }

bool SiteSearch::has_time() const { return Clock::now() < end_of_search() && !process::interrupted(); }

/// On a slow machine a turn can end before its first proof does, and so would the turn of every other module. So a
/// module that has run sites and proven none goes on, at the cost of those that wait.
bool SiteSearch::extend_turn() {
    const auto awaits_proof = [](const Goal& goal) {
        return goal.state == Goal::State::found || goal.state == Goal::State::witnessed ||
               (goal.is_open() && goal.failure.miss == Miss::out_of_time);
    };
    if (options_.end >= options_.latest_end || std::ranges::none_of(state_.goals, awaits_proof) ||
        std::ranges::count(state_.goals, Goal::State::proven, &Goal::state) > 0) {
        return false;
    }
    options_.end = std::min(options_.latest_end, options_.end + (options_.end - start_) + 1s);
    minimise_solutions(true);
    return true;
}

SiteSearch::Outcome SiteSearch::run() {
    bool has_candidates = true;
    while (!process::interrupted()) {
        const bool goes_on = has_candidates && state_.has_open_goal() && has_time();
        if (goes_on) has_candidates = run_round();
        if (!goes_on && (scenario_prover_.waiting() == 0 || Clock::now() >= options_.end)) {
            if (!extend_turn()) break;
            continue;
        }
        // A proof starts three JVMs, so witnesses wait for others, and the longer the older the search is.
        // Until the first, the time that the last one needs is only a guess.
        const bool is_due =
            rounds_ >= 2 * rounds_at_proof_ + rounds_before_proof || (last_proof_.witnesses == 0 && is_late());
        if (scenario_prover_.waiting() > 0 && (!goes_on || is_due)) prove();
        report_progress();
    }
    const bool is_done = scenario_prover_.waiting() == 0 && solutions_.empty() &&
                         (!state_.has_open_goal() || (!has_candidates && has_time()));
    return {.tests = scenario_prover_.take_tests(),
            .plan = portfolio_.take_plan(),
            .stop = is_done                  ? Stop::nothing_left
                    : process::interrupted() ? Stop::interrupt
                                             : Stop::time_limit,
            .runs = runner_.runs()};
}

bool SiteSearch::run_round() {
    runner_.set_end(end_of_search());
    if (rounds_ % rounds_per_reset == 0) portfolio_.forget_static_state(rounds_ % rounds_per_restart == 0);
    ++rounds_;
    const auto note = [&](StrategyKind kind, const Candidate& candidate, const SequenceRun& run) {
        if (candidate.goal != nullptr) note_failure(*candidate.goal, state_.guide_to(*candidate.goal), run);
        if (run.completed() && run.side_effect.empty()) minimiser_.note_returning(candidate.sequence);
        solutions_.note(candidate, kind, run);
    };
    const bool has_candidates = !portfolio_.run_round(note).empty();
    solutions_.end_round();
    if (rounds_ % rounds_per_minimising == 0 || is_late() || !has_candidates || !state_.has_open_goal())
        minimise_solutions(is_late() || !has_candidates);
    return has_candidates;
}

void SiteSearch::minimise_solutions(bool is_urgent) {
    while (has_time()) {
        const std::optional<SolutionQueue::ForGoal> found = solutions_.take(is_urgent);
        if (!found) break;
        runner_.set_end(end_of_search());
        if (std::optional<Witness> witness = minimiser_.witness_for(found->goal, *found->best, *found->first))
            scenario_prover_.add(std::move(*witness));
        if (scenario_prover_.waiting() >= std::clamp(2 * last_proof_.witnesses, first_proof_size, largest_proof))
            prove();
    }
}

void SiteSearch::prove() {
    const Clock::time_point start = Clock::now();
    // A proof that the time limit cuts short proves nothing, so near the limit the witnesses go in parts.
    std::size_t count = scenario_prover_.waiting();
    while (count > 2 && last_proof_.witnesses > 0 && start + proof_time(count) > options_.end) count -= count / 3;
    // One that is under way is worth more than the start of another module's turn.
    const Clock::time_point end = std::max(options_.end, options_.latest_end);
    runner_.set_end(end);
    scenario_prover_.prove_waiting(count, end);
    last_proof_ = {count, Clock::now() - start};
    rounds_at_proof_ = rounds_;
    report_progress();
}

void SiteSearch::report_progress() const {
    const auto proven = std::ranges::count(state_.goals, Goal::State::proven, &Goal::state);
    options_.on_progress(
        fmt::format("{} of {} proven, {}", proven, state_.goals.size(), counted(runner_.runs(), "run")));
}

}  // namespace fika::generate
