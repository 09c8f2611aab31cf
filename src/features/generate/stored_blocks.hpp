#pragma once

#include <map>

#include "fika/features/generate/plan.hpp"
#include "fika/synthesis/search/strategy.hpp"

namespace fika::generate {

/// Takes the blocks of `--building-blocks` through one run. Each then is in the pool for good, or is reported.
class StoredBlocks {
public:
    StoredBlocks(search::Materials& materials, const search::Subject& subject, const PlanOptions& options)
        : materials_(materials), subject_(subject), options_(options) {}

    /// To be called in each round. Only the first has candidates.
    std::vector<search::Candidate> propose();
    void learn(const search::Candidate& candidate, const sequence::SequenceRun& run);

private:
    void drop(std::size_t block, std::string_view why) const;

    search::Materials& materials_;
    const search::Subject& subject_;
    const PlanOptions& options_;
    bool proposed_ = false;
    std::map<std::size_t, construction::Visibility> running_;  ///< By position among the blocks.
};

}  // namespace fika::generate
