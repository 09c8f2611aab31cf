#pragma once

#include <map>

#include "witnesses.hpp"

namespace fika::generate {

/// The candidates that have run sites, until they are minimised. A scenario costs as much as hundreds of runs, so it
/// pays to wait a little for one that serves several sites.
class SolutionQueue {
public:
    struct ForGoal {
        std::size_t goal = 0;
        std::shared_ptr<const Solution> first;
        std::shared_ptr<const Solution> best;
    };

    explicit SolutionQueue(SearchState& state) : state_(state) {}

    /// Marks the goals that the run has found.
    void note(const Candidate& candidate, StrategyKind strategy, const SequenceRun& run);

    [[nodiscard]] bool empty() const { return by_goal_.empty(); }
    /// The one that serves most of the goals that still need a witness.
    std::optional<ForGoal> take();

private:
    SearchState& state_;
    std::map<std::size_t, ForGoal> by_goal_;
};

}  // namespace fika::generate
