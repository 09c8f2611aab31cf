#include "fika/synthesis/search/editing.hpp"

#include <algorithm>

namespace fika::search {
namespace {

using sequence::Operation;
using sequence::Sequence;
using sequence::Statement;
using sequence::Variable;

bool acts_on_first_input(const Statement& statement) {
    return statement.operation == Operation::call || statement.operation == Operation::put_field ||
           statement.operation == Operation::put_element;
}

void keep_inputs(const Sequence& sequence, std::vector<bool>& kept) {
    for (Variable at = sequence.size(); at-- > 0;) {
        if (!kept[at]) continue;
        for (const Variable input : sequence[at].inputs) kept[input] = true;
    }
}

}  // namespace

Sequence slice(const Sequence& sequence, Variable& object, Variable end) {
    std::vector<bool> kept(sequence.size());
    kept[object] = true;
    // Twice, so that the argument of a setter is set up too.
    for (unsigned pass = 0; pass < 2; ++pass) {
        keep_inputs(sequence, kept);
        for (Variable at = 0; at < end; ++at) {
            const Statement& statement = sequence[at];
            if (acts_on_first_input(statement) && kept[statement.inputs[0]]) kept[at] = true;
        }
    }
    keep_inputs(sequence, kept);
    object = static_cast<Variable>(std::count(kept.begin(), kept.begin() + object, true));
    return sequence.filtered(std::move(kept));
}

Sequence without(const Sequence& sequence, Variable at) {
    std::vector<bool> kept(sequence.size(), true);
    kept[at] = false;
    return sequence.filtered(std::move(kept));
}

Sequence swept(const Sequence& sequence) {
    std::vector<bool> kept(sequence.size());
    for (Variable at = 0; at < sequence.size(); ++at) {
        const Statement& statement = sequence[at];
        kept[at] = at + 1 == sequence.size() || !statement.yields() || statement.operation == Operation::call ||
                   statement.operation == Operation::call_static || statement.operation == Operation::log_capture;
    }
    keep_inputs(sequence, kept);
    return sequence.filtered(std::move(kept));
}

Sequence rewritten(const Sequence& sequence, Variable at, const std::function<void(Sequence&, Statement&)>& add) {
    Sequence result = sequence.prefix(at);
    Statement next = sequence[at];
    add(result, next);
    const Variable shift = result.add(std::move(next)) - at;
    for (Variable later = at + 1; later < sequence.size(); ++later) {
        for (Variable& input : result.statements.emplace_back(sequence[later]).inputs) {
            if (input >= at) input += shift;
        }
    }
    return result;
}

}  // namespace fika::search
