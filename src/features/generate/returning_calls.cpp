#include "returning_calls.hpp"

#include <algorithm>

#include "fika/synthesis/search/editing.hpp"

namespace fika::generate {
namespace {

std::string method_key(const sequence::Statement& call) {
    return call.member.owner + '.' + call.member.name + call.member.descriptor;
}

}  // namespace

void ReturningCalls::note(const sequence::Sequence& sequence) {
    constexpr std::size_t most_kept = 3;
    if (sequence.empty() || !sequence.statements.back().is_invocation()) return;
    std::vector<sequence::Sequence>& kept = by_method_[method_key(sequence.statements.back())];
    if (kept.size() < most_kept) return kept.push_back(sequence);
    sequence::Sequence& longest = *std::ranges::max_element(kept, {}, &sequence::Sequence::size);
    if (sequence.size() < longest.size()) longest = sequence;
}

std::vector<sequence::Sequence> ReturningCalls::crossed_with(const sequence::Sequence& sequence) const {
    const auto found = by_method_.find(method_key(sequence.statements.back()));
    if (found == by_method_.end()) return {};
    std::vector<sequence::Sequence> crossed;
    const std::size_t count = sequence.statements.back().inputs.size();
    for (const sequence::Sequence& donor : found->second) {
        for (std::size_t way = 0; way < 2 * count; ++way) {
            const auto cross = [&](sequence::Sequence& before, sequence::Statement& call) {
                const sequence::Variable shift = before.append(donor.prefix(donor.size() - 1));
                for (std::size_t at = 0; at < count; ++at) {
                    if ((at == way % count) == (way < count))
                        call.inputs[at] = donor.statements.back().inputs[at] + shift;
                }
            };
            crossed.push_back(search::swept(search::rewritten(sequence, sequence.size() - 1, cross)));
        }
    }
    return crossed;
}

}  // namespace fika::generate
