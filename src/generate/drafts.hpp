#pragma once

#include "runner.hpp"
#include "strategy.hpp"

namespace fika::generate {

/// A candidate that ran a site in a warm JVM.
struct Find {
    Candidate candidate;
    StrategyKind strategy = StrategyKind::random;
    bool completed = false;
};

/// A short sequence that has run some sites from a clean start.
struct Draft {
    sequence::Sequence sequence;
    std::string_view package;
    StrategyKind strategy = StrategyKind::random;
    std::string thrown;              ///< Like `java.io.IOException`, if its last statement throws.
    std::vector<std::size_t> goals;  ///< The one that it was made for comes first.
};

/// Turns finds into drafts.
class Drafter {
public:
    Drafter(Campaign& campaign, Runner& runner) : campaign_(campaign), runner_(runner) {}

    /// `best` is the find to prefer. `first` came before the round's others, so it owes nothing to what they left in
    /// static fields. With a draft, its goals are marked. Without one, the goal is told why.
    std::optional<Draft> draft(std::size_t goal, const Find& best, const Find& first);

    /// Whether it runs the site again, which one in a class initialiser does not.
    bool is_repeatable(std::size_t goal, const Find& find);

    /// The mean time of a run from a clean start.
    [[nodiscard]] process::Clock::duration typical_cold_run() const { return cold_time_ / std::max(cold_runs_, 1U); }

private:
    Find without_throw(std::size_t goal, Find find);
    sequence::Sequence shortened(std::size_t goal, const Find& find, jvm::Fresh fresh);
    jvm::SequenceRun run_cold(const sequence::Sequence& sequence);
    std::optional<Draft> accept(std::size_t goal, const Find& find, sequence::Sequence sequence,
                                const jvm::SequenceRun& run);

    Campaign& campaign_;
    Runner& runner_;
    process::Clock::duration cold_time_{};
    unsigned cold_runs_ = 0;
};

/// Whether it calls a method or constructor that is not public. That may set things up, but proves no site.
bool calls_hidden_code(const sequence::Sequence& sequence, Actions& actions);

}  // namespace fika::generate
