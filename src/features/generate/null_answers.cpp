#include "null_answers.hpp"

#include <algorithm>

#include "fika/model/program/subtypes.hpp"
#include "fika/synthesis/search/editing.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

std::vector<sequence::Member> unanswered_texts(const sequence::Statement& mock, const sequence::Types& types) {
    std::vector<sequence::Member> members;
    for_each_supertype(types.program(), *types.find(mock.type), [&](const program::Class& above) {
        for (const program::Method& method : above.methods()) {
            const sequence::Member member(mock.member.owner, method.name(), method.descriptor());
            const auto is_its = [&](const sequence::Answer& answer) { return answer.name == member.name; };
            if (member.descriptor.ends_with(")Ljava/lang/String;") && member.name != "toString" &&
                method.access().is_public() && !method.access().is_static() && !method.access().is_synthetic() &&
                std::ranges::none_of(mock.answers, is_its) && std::ranges::count(members, member) == 0)
                members.push_back(member);
        }
    });
    return members;
}

}  // namespace

sequence::Sequence with_texts_stubbed(sequence::Sequence sequence, const sequence::Types& types, Runner& runner,
                                      const std::function<bool(const sequence::Sequence&)>& still_works) {
    for (sequence::Variable mock = sequence.size(); mock-- > 0;) {
        if (!sequence[mock].is_mock()) continue;
        const std::vector<sequence::Member> members = unanswered_texts(sequence[mock], types);
        sequence::Sequence counting = sequence;
        for (const sequence::Member& member : members) counting.add(sequence::times_received(member, mock));
        const SequenceRun run = members.empty() ? SequenceRun() : runner.run(counting);
        if (!run.completed()) continue;
        sequence::Sequence stubbed =
            search::rewritten(sequence, mock, [&](sequence::Sequence& before, sequence::Statement& next) {
                for (std::size_t at = 0; at < members.size(); ++at) {
                    if (run.values[sequence.size() + at].bits == 0) continue;
                    next.answers.push_back({members[at].name, members[at].descriptor, sequence::Answer::Kind::returns,
                                            static_cast<std::uint32_t>(next.inputs.size())});
                    next.inputs.push_back(before.add(sequence::string_literal(search::plain_word)));
                }
            });
        if (stubbed != sequence && still_works(stubbed)) sequence = std::move(stubbed);
    }
    return sequence;
}

}  // namespace fika::generate
