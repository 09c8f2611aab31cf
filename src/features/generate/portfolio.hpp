#pragma once

#include "search_types.hpp"

namespace fika::generate {

class PlanStrategy : public search::Strategy {
public:
    /// To be called once, when the search has ended.
    virtual Plan take_plan() = 0;
};

/// Works through a covering array for each public method: of the focus, or of the classes that lead to the goals.
std::unique_ptr<PlanStrategy> make_combinatorial_strategy(SearchState& state, const Subject& subject,
                                                          const PlanOptions& options);

/// The strategies that the user chose, which take turns on one runner and learn from each other's runs.
class Portfolio {
public:
    using Listener = std::function<void(StrategyKind, const Candidate&, const SequenceRun&)>;

    Portfolio(const Subject& subject, const Options& options, SearchState& state, Runner& runner);

    /// Runs the candidates of each strategy, and tells the listener of each run. Returns the strategies that had any.
    std::vector<StrategyKind> run_round(const Listener& listener);
    /// After this, a sequence that has run before may run again.
    void forget_static_state(bool restart);
    std::optional<Plan> take_plan();

private:
    std::vector<SequenceRun> run(std::vector<Candidate>& candidates);

    SearchState& state_;
    Runner& runner_;
    std::vector<std::pair<StrategyKind, std::unique_ptr<search::Strategy>>> strategies_;
    PlanStrategy* planner_ = nullptr;  ///< One of the strategies.
    HashSet<std::uint64_t> seen_;
};

}  // namespace fika::generate
