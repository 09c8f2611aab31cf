#pragma once

#include "fika/synthesis/search/runner.hpp"
#include "fika/synthesis/search/search_state.hpp"

namespace fika::search {

struct Candidate {
    sequence::Sequence sequence;
    std::string_view package;  ///< One that can see all that it uses.
    Goal* goal = nullptr;      ///< What it is aimed at, if anything.
    bool may_repeat = false;   ///< Its strategy needs the run, even if the same sequence has had one.
};

/// A way to come up with sequences. The search runs them, and sees to every site that one reaches.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// The candidates for one round. None, once it has nothing more to offer.
    virtual std::vector<Candidate> propose() = 0;
    /// How one of them ran. `novel` if it hit a probe that no run had.
    virtual void learn(const Candidate& /*candidate*/, const sequence::SequenceRun& /*run*/, bool /*novel*/) {}
};

/// Calls methods on objects from the pool, which grows with each run that goes well.
std::unique_ptr<Strategy> make_random_strategy(SearchState& state);

/// Evolves a few sequences for each site, by how near they come.
std::unique_ptr<Strategy> make_guided_strategy(SearchState& state);

/// Evolves sequences towards each branch and line that has not run, for a search without goals.
std::unique_ptr<Strategy> make_branch_strategy(SearchState& state);

/// Asks the symbolic executor about the sites at which the guided strategy is stuck, or about all if that one is not in
/// use. Null if Z3 is missing, which is then a diagnostic.
std::unique_ptr<Strategy> make_solver_strategy(SearchState& state, const Subject& subject,
                                               std::span<const StrategyKind> in_use, process::Clock::time_point end);

}  // namespace fika::search
