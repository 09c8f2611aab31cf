#pragma once

#include "fika/synthesis/search/runner.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

/// A candidate that ran a site in a warm JVM.
struct Find {
    search::Candidate candidate;
    search::StrategyKind strategy = search::StrategyKind::random;
    bool completed = false;
    std::vector<std::size_t> goals;  ///< All that it ran and that needed a draft, in order.
};

/// A short sequence that has run some sites from a clean start.
struct Draft {
    sequence::Sequence sequence;
    std::string_view package;
    search::StrategyKind strategy = search::StrategyKind::random;
    std::string thrown;  ///< Like `java.io.IOException`, if its last statement throws.
    std::vector<std::size_t> goals;
};

/// Turns finds into drafts.
class Drafter {
public:
    Drafter(search::Campaign& campaign, search::Runner& runner) : campaign_(campaign), runner_(runner) {}

    /// `best` is the find to prefer. `first` came before the round's others, so it owes nothing to what they left in
    /// static fields. With a draft, its goals are marked. Without one, the goal is told why.
    std::optional<Draft> draft(std::size_t goal, const Find& best, const Find& first);

    /// How long it took, with the start of its JVM. That shows the speed of the machine.
    [[nodiscard]] process::Clock::duration first_cold_run() const { return first_cold_run_; }

private:
    Find coherent_part(std::size_t goal, const Find& find, const sequence::SequenceRun& run);
    Find without_throw(std::size_t goal, Find find);
    sequence::Sequence shortened(const Find& find, worker::Fresh fresh);
    sequence::SequenceRun run_cold(const sequence::Sequence& sequence);
    std::optional<Draft> accept(std::size_t goal, const Find& find, sequence::Sequence sequence,
                                const sequence::SequenceRun& run);

    search::Campaign& campaign_;
    search::Runner& runner_;
    process::Clock::duration first_cold_run_{};
};

/// Whether it calls a method or constructor that is not public. That may set things up, but proves no site.
bool calls_hidden_code(const sequence::Statement& statement, construction::Actions& actions);

/// Those that it ran, and that need a draft.
std::vector<std::size_t> goals_run_by(const sequence::SequenceRun& run, const std::vector<search::Goal>& goals);

}  // namespace fika::generate
