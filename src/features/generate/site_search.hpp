#pragma once

#include "portfolio.hpp"
#include "scenario_prover.hpp"
#include "solution_queue.hpp"

namespace fika::generate {

/// Round after round: the strategies propose, the JVMs run, and what reaches a site goes on to its proof.
class SiteSearch {
public:
    SiteSearch(const Subject& subject, const Options& options, const worker::Environment& environment,
               const proof::Prover& prover, SearchState& state);

    struct Outcome {
        std::vector<ProvenTest> tests;
        std::optional<Plan> plan;
        Stop stop = Stop::nothing_left;
        std::size_t runs = 0;
    };

    /// Leaves each goal's result in the state.
    Outcome run();

private:
    /// False if no strategy had a candidate.
    bool run_round();
    void minimise_solutions(bool is_urgent);

    bool extend_turn();
    void prove();
    [[nodiscard]] process::Clock::duration proof_time(std::size_t witnesses) const;
    [[nodiscard]] process::Clock::time_point end_of_search() const;
    [[nodiscard]] bool is_late() const;
    [[nodiscard]] bool has_time() const;
    void report_progress() const;

    Options options_;
    SearchState& state_;
    Runner runner_;
    WitnessMinimiser minimiser_;
    ScenarioProver scenario_prover_;
    Portfolio portfolio_;
    SolutionQueue solutions_;
    unsigned rounds_ = 0;
    unsigned rounds_at_proof_ = 0;
    process::Clock::time_point start_ = process::Clock::now();
    struct {
        std::size_t witnesses = 0;
        process::Clock::duration time{};
    } last_proof_;
};

}  // namespace fika::generate
