#pragma once

#include "fika/execution/proof/proof.hpp"
#include "scenario_classes.hpp"
#include "witnesses.hpp"

namespace fika::generate {

/// Takes witnesses, and keeps as scenarios those whose text is proven and that get on with each other.
class ScenarioProver {
public:
    ScenarioProver(const Subject& subject, const proof::Prover& prover, SearchState& state, Runner& runner)
        : subject_(subject), prover_(prover), state_(state), runner_(runner) {}

    void add(Witness witness) { waiting_.push_back(std::move(witness)); }
    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }

    /// Takes those with the most goals, and settles these: each is proven, or is told why not.
    void prove_waiting(std::size_t count, process::Clock::time_point end);

    std::vector<ProvenTest> take_tests() { return std::move(tests_); }

private:
    bool runs_alone(Witness& witness);
    void drop_conflicts(std::vector<Witness>& witnesses);
    void reject(const Witness& witness, Miss miss, const std::string& detail);
    void settle(const Witness& witness, junit::Test written, const proof::ScenarioProof& proof);

    const Subject& subject_;
    const proof::Prover& prover_;
    SearchState& state_;
    Runner& runner_;
    std::vector<Witness> waiting_;
    std::vector<Witness> kept_;
    std::vector<ProvenTest> tests_;
};

}  // namespace fika::generate
