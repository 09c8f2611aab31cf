#pragma once

#include "finds.hpp"
#include "portfolio.hpp"
#include "proving.hpp"

namespace fika::generate {

/// Round after round: the strategies propose, the JVMs run, and what reaches a site goes on to its proof.
class Search {
public:
    Search(const search::Subject& subject, const Options& options, const worker::Environment& environment,
           const proof::Prover& prover, search::Campaign& campaign);

    /// Leaves each goal's result in the campaign, and the sites to the caller.
    Generation run();

private:
    /// False if no strategy had a candidate.
    bool run_round();
    void draft_finds();

    void prove();
    [[nodiscard]] process::Clock::duration proof_time(std::size_t drafts) const;
    [[nodiscard]] process::Clock::time_point end_of_search() const;
    [[nodiscard]] bool has_time() const;
    void report_progress() const;

    const Options& options_;
    search::Campaign& campaign_;
    search::Runner runner_;
    Drafter drafter_;
    Proving proving_;
    Portfolio portfolio_;
    Finds finds_;
    unsigned rounds_ = 0;
    unsigned rounds_at_proof_ = 0;
    process::Clock::time_point start_ = process::Clock::now();
    struct {
        std::size_t drafts = 0;
        process::Clock::duration time{};
    } last_proof_;
};

}  // namespace fika::generate
