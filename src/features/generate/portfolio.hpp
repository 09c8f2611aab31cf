#pragma once

#include "fika/features/generate/generate.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

class PlanStrategy : public search::Strategy {
public:
    /// To be called once, when the search has ended.
    virtual Plan take_plan() = 0;
};

/// Works through a covering array for each public method: of the focus, or of the classes that lead to the goals.
std::unique_ptr<PlanStrategy> make_combinatorial_strategy(search::SearchState& state, const search::Subject& subject,
                                                          const PlanOptions& options);

/// The strategies that the user chose, which take turns on one runner and learn from each other's runs.
class Portfolio {
public:
    using Listener = std::function<void(search::StrategyKind, const search::Candidate&, const sequence::SequenceRun&)>;

    Portfolio(const search::Subject& subject, const Options& options, search::SearchState& state,
              search::Runner& runner);

    /// Runs the candidates of each strategy, and tells the listener of each run. Returns the strategies that had any.
    std::vector<search::StrategyKind> run_round(const Listener& listener);
    /// After this, a sequence that has run before may run again.
    void forget_static_state(bool restart);
    std::optional<Plan> take_plan();

private:
    std::vector<sequence::SequenceRun> run(std::vector<search::Candidate>& candidates);

    search::SearchState& state_;
    search::Runner& runner_;
    std::vector<std::pair<search::StrategyKind, std::unique_ptr<search::Strategy>>> strategies_;
    PlanStrategy* planner_ = nullptr;  ///< One of the strategies.
    HashSet<std::uint64_t> seen_;
};

}  // namespace fika::generate
