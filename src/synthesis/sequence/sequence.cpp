#include "fika/synthesis/sequence/sequence.hpp"

#include <algorithm>

#include "fika/support/base/hash.hpp"

namespace fika::sequence {

Variable Sequence::add(Statement statement) {
    statements.push_back(std::move(statement));
    return size() - 1;
}

Variable Sequence::append(const Sequence& other) {
    const Variable shift = size();
    for (const Statement& statement : other.statements) {
        for (Variable& input : statements.emplace_back(statement).inputs) input += shift;
    }
    return shift;
}

Sequence Sequence::prefix(Variable count) const {
    return {{statements.begin(), statements.begin() + std::min(count, size())}};
}

Sequence Sequence::filtered(std::vector<bool> kept) const {
    Sequence result;
    std::vector<Variable> moved(size());
    for (Variable at = 0; at < size(); ++at) {
        for (const Variable input : statements[at].inputs) kept[at] = kept[at] && kept[input];
        if (!kept[at]) continue;
        moved[at] = result.add(statements[at]);
        for (Variable& input : result.statements.back().inputs) input = moved[input];
    }
    return result;
}

Sequence Sequence::with_inserted(Variable position, const Sequence& piece) const {
    Sequence result = prefix(position);
    result.append(piece);
    for (Variable at = position; at < size(); ++at) {
        for (Variable& input : result.statements.emplace_back(statements[at]).inputs) {
            if (input >= position) input += piece.size();
        }
    }
    return result;
}

std::vector<unsigned> Sequence::use_counts() const {
    std::vector<unsigned> counts(size());
    for (const Statement& statement : statements) {
        for (const Variable input : statement.inputs) ++counts[input];
    }
    return counts;
}

std::uint64_t Sequence::hash() const {
    std::uint64_t state = 0;
    const auto add_number = [&](std::uint64_t number) { state = hash_text("#", hash_text("", state) + number); };
    for (const Statement& statement : statements) {
        const Member& member = statement.member;
        for (const std::string* text :
             {&statement.type, &member.owner, &member.name, &member.descriptor, &statement.text}) {
            state = hash_text(*text, state);
        }
        add_number(static_cast<std::uint64_t>(statement.operation));
        add_number(statement.bits);
        for (const Variable input : statement.inputs) add_number(input);
        for (const Answer& answer : statement.answers) {
            state = hash_text(answer.name, state);
            add_number(answer.index * 4 + static_cast<unsigned>(answer.kind));
        }
    }
    return state;
}

}  // namespace fika::sequence
