#pragma once

#include <map>

#include "fika/features/generate/plan.hpp"
#include "strategy.hpp"

namespace fika::generate {

/// Takes the blocks of `--building-blocks` through one run. Each then is in the pool for good, or is reported.
class StoredBlocks {
public:
    StoredBlocks(Materials& materials, const PlanOptions& options) : materials_(materials), options_(options) {}

    /// To be called in each round. Only the first has candidates.
    std::vector<Candidate> propose();
    void learn(const Candidate& candidate, const sequence::SequenceRun& run);

private:
    Materials& materials_;
    const PlanOptions& options_;
    bool proposed_ = false;
    std::map<std::size_t, Visibility> running_;  ///< By position among the blocks.
};

}  // namespace fika::generate
