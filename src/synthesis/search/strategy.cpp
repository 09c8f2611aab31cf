#include "fika/synthesis/search/strategy.hpp"

namespace fika::search {

std::vector<sequence::SequenceRun> run_candidates(std::vector<Candidate>& candidates, HashSet<std::uint64_t>& seen,
                                                  Campaign& campaign, Runner& runner) {
    std::erase_if(candidates, [&](const Candidate& candidate) {
        return !campaign.admits(candidate.sequence) ||
               (!seen.insert(candidate.sequence.hash()).second && !candidate.may_repeat);
    });
    std::vector<sequence::Sequence> sequences;
    sequences.reserve(candidates.size());
    for (Candidate& candidate : candidates) sequences.push_back(std::move(candidate.sequence));
    std::vector<sequence::SequenceRun> runs = runner.run_all(sequences);
    for (std::size_t at = 0; at < runs.size(); ++at) candidates[at].sequence = std::move(sequences[at]);
    return runs;
}

}  // namespace fika::search
