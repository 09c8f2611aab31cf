#pragma once

#include <map>

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

/// Takes the blocks of `--building-blocks` through one run. Each then is in the pool for good, or is reported.
class StoredBlocks {
public:
    StoredBlocks(search::Materials& materials, const PlanOptions& options) : materials_(materials), options_(options) {}

    /// To be called in each round. Only the first has candidates.
    std::vector<search::Candidate> propose();
    void learn(const search::Candidate& candidate, const sequence::SequenceRun& run);

private:
    search::Materials& materials_;
    const PlanOptions& options_;
    bool proposed_ = false;
    std::map<std::size_t, construction::Visibility> running_;  ///< By position among the blocks.
};

}  // namespace fika::generate
