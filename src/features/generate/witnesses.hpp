#pragma once

#include "insight.hpp"
#include "returning_calls.hpp"
#include "test_case.hpp"

namespace fika::generate {

/// A candidate that ran a site in a warm JVM.
struct Solution {
    Candidate candidate;
    StrategyKind strategy = StrategyKind::random;
    bool completed = false;
    std::vector<std::size_t> goals;  ///< All that it ran and that needed a witness, in order.
};

/// A short sequence that has run some sites from a clean start.
struct Witness {
    sequence::Sequence sequence;
    std::string_view package;
    StrategyKind strategy = StrategyKind::random;
    std::string thrown;  ///< Like `java.io.IOException`, if its last statement throws.
    std::vector<std::size_t> goals;
    bool is_thrown_by_jdk = false;
    const program::Class* home = nullptr;  ///< The top-level class under test.
    sequence::Sequence asserted;           ///< `sequence`, and the `caught` after it where a test can go on from there.
    std::vector<Check> checks;             ///< On `asserted`.
    bool notices_change = false;           ///< Its test fails if the call at one of its sites behaves otherwise.
    /// If it must not be a test, as JVMs with other surroundings have shown: its side effect, if it had one.
    std::optional<std::string> objection;

    /// What the test is there for: its last call, or that call's exception.
    [[nodiscard]] sequence::Variable last() const { return asserted.size() - 1; }
};

/// Turns solutions into witnesses.
class WitnessMinimiser {
public:
    /// With `is_thrifty`, a witness keeps calls that only run further sites, which saves proofs.
    WitnessMinimiser(SearchState& state, Runner& runner, bool is_thrifty)
        : state_(state), runner_(runner), is_thrifty_(is_thrifty), insight_(state.manager.types, runner) {}

    /// `best` is the solution to prefer. `first` came before the round's others, so it owes nothing to what they left
    /// in static fields. With a witness, its goals are marked. Without one, the goal is told why.
    std::optional<Witness> witness_for(std::size_t goal, const Solution& best, const Solution& first);

    void note_returning(const sequence::Sequence& sequence) { returning_.note(sequence); }

    /// How long it took, with the start of its JVM. That shows the speed of the machine.
    [[nodiscard]] process::Clock::duration first_cold_run() const { return first_cold_run_; }

private:
    Solution coherent_part(std::size_t goal, const Solution& solution, const SequenceRun& run);
    Solution without_throw(std::size_t goal, Solution solution);
    sequence::Sequence shortened(std::size_t goal, const Solution& solution, worker::Fresh fresh);
    /// A mutant that `runs_sites`, and has more than this `insight`, which is then raised. Or else the sequence itself.
    sequence::Sequence with_more_insight(sequence::Sequence sequence, std::size_t goal, std::string_view package,
                                         unsigned& insight,
                                         const std::function<bool(const sequence::Sequence&)>& runs_sites);
    sequence::Sequence with_log_captured(sequence::Sequence sequence, const Solution& solution, bool completes);
    SequenceRun run_cold(const sequence::Sequence& sequence);
    std::optional<Witness> accept(std::size_t goal, const Solution& solution, sequence::Sequence sequence,
                                  const SequenceRun& run);

    SearchState& state_;
    Runner& runner_;
    bool is_thrifty_;
    ReturningCalls returning_;
    Insight insight_;
    process::Clock::duration first_cold_run_{};
};

/// Whether it calls a method or constructor that is not public. That may set things up, but proves no site.
bool calls_hidden_code(const sequence::Statement& statement, construction::Actions& actions);

/// Those that it ran, and that need a witness.
std::vector<std::size_t> goals_run_by(const SequenceRun& run, const std::vector<Goal>& goals);

/// One test that leaves static state behind, and one that then fails or does harm. They can be the same.
struct Conflict {
    std::size_t culprit;
    std::size_t victim;
    std::string side_effect;  ///< The victim's, if that is what went wrong.
};

/// A build runs all tests in one JVM, in an order of its own. This runs them forwards and backwards.
std::optional<Conflict> find_conflict(std::span<const Witness* const> witnesses, Runner& runner);

}  // namespace fika::generate
