#pragma once

#include "fika/execution/proof/proof.hpp"
#include "wording.hpp"

namespace fika::generate {

/// Takes drafts, and keeps as scenarios those whose text is proven and that get on with each other.
class Proving {
public:
    Proving(const search::Subject& subject, const Options& options, const proof::Prover& prover,
            search::Campaign& campaign, search::Runner& runner)
        : subject_(subject),
          options_(options),
          prover_(prover),
          campaign_(campaign),
          runner_(runner),
          wording_(subject, campaign, options) {}

    void add(Draft draft) { waiting_.push_back(std::move(draft)); }
    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }

    /// Takes those with the most goals, and settles these: each is proven, or is told why not.
    void prove_waiting(std::size_t count);

    /// In the order of `Goal::scenario`.
    std::vector<Scenario> take_scenarios() { return std::move(scenarios_); }

private:
    void drop_conflicts(std::vector<Draft>& drafts);
    void reject(const Draft& draft, search::Miss miss, const std::string& detail);
    void settle(const Draft& draft, Scenario scenario, const proof::ScenarioProof& proof);

    const search::Subject& subject_;
    const Options& options_;
    const proof::Prover& prover_;
    search::Campaign& campaign_;
    search::Runner& runner_;
    Wording wording_;
    std::vector<Draft> waiting_;
    std::vector<Draft> kept_;
    std::vector<Scenario> scenarios_;
};

}  // namespace fika::generate
