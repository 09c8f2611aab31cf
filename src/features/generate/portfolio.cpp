#include "portfolio.hpp"

namespace fika::generate {

Portfolio::Portfolio(const Subject& subject, const Options& options, SearchState& state, Runner& runner)
    : state_(state), runner_(runner) {
    const bool has_sites = !state.goals.empty();
    for (const StrategyKind kind : options.strategies) {
        std::unique_ptr<search::Strategy> strategy;
        if (kind == StrategyKind::random) {
            strategy = make_random_strategy(state);
        } else if (kind == StrategyKind::guided) {
            strategy = has_sites ? make_guided_strategy(state) : make_branch_strategy(state);
        } else if (kind == StrategyKind::combinatorial) {
            strategy.reset(planner_ = make_combinatorial_strategy(state, subject, options.plan).release());
        } else if (has_sites) {
            strategy = make_solver_strategy(state, subject, options.strategies, options.end);
        }
        if (strategy) strategies_.emplace_back(kind, std::move(strategy));
    }
}

/// First removes the candidates that are too risky, or that have run before.
std::vector<SequenceRun> Portfolio::run(std::vector<Candidate>& candidates) {
    std::erase_if(candidates, [&](const Candidate& candidate) {
        return !state_.admits(candidate.sequence) ||
               (!seen_.insert(candidate.sequence.hash()).second && !candidate.may_repeat);
    });
    std::vector<sequence::Sequence> sequences;
    sequences.reserve(candidates.size());
    for (Candidate& candidate : candidates) sequences.push_back(std::move(candidate.sequence));
    std::vector<SequenceRun> runs = runner_.run_all(sequences);
    for (std::size_t at = 0; at < runs.size(); ++at) candidates[at].sequence = std::move(sequences[at]);
    return runs;
}

std::vector<StrategyKind> Portfolio::run_round(const Listener& listener) {
    std::vector<StrategyKind> active;
    for (const auto& [kind, strategy] : strategies_) {
        std::vector<Candidate> candidates = strategy->propose();
        if (!candidates.empty()) active.push_back(kind);
        const std::vector<SequenceRun> runs = run(candidates);
        for (std::size_t at = 0; at < runs.size(); ++at) {
            const Candidate& candidate = candidates[at];
            strategy->learn(candidate, runs[at], state_.learn(candidate.sequence, candidate.package, runs[at]));
            listener(kind, candidate, runs[at]);
        }
    }
    return active;
}

void Portfolio::forget_static_state(bool restart) {
    runner_.forget_static_state(restart);
    seen_.clear();
}

std::optional<Plan> Portfolio::take_plan() {
    return planner_ != nullptr ? planner_->take_plan() : std::optional<Plan>();
}

}  // namespace fika::generate
