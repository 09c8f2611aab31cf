#include <algorithm>
#include <vector>

#include "fika/model/dataflow/interpreter.hpp"
#include "fika/model/dataflow/mutators.hpp"
#include "fika/support/base/strings.hpp"
#include "method_uses.hpp"
#include "setup.hpp"

namespace fika::excerpts {
namespace {

using classfile::Opcode;

/// What a slot may hold: the object itself, something that it reaches through a field, or neither. Each allows more
/// changes than the one before it, so the join of two is the greater.
enum class Held : std::uint8_t { other, self, state };
using Slots = std::span<const Held>;

/// Looks for a change to the state on any path through a method.
class ChangeFinder {
public:
    using Value = Held;

    ChangeFinder(const program::Program& program, const program::Method& method, unsigned depth)
        : program_(program), method_(method), pool_(method.owner->file().pool), depth_(depth) {}

    bool run(std::vector<Held> arguments) {
        dataflow::interpret(pool_, method_.code(), std::move(arguments), *this);
        return found_;
    }

    static bool join(Held& value, Held other) { return std::exchange(value, std::max(value, other)) < other; }

    Held evaluate(const classfile::Instruction& instruction, Slots operands, dataflow::Frame<Held>& /*frame*/) {
        const Held first = operands.empty() ? Held::other : operands.front();
        found_ = found_ || changes_state(instruction, operands, first);
        return result_of(instruction, first);
    }

private:
    static constexpr unsigned deepest_lambda = 4;

    [[nodiscard]] bool changes_state(const classfile::Instruction& instruction, Slots operands, Held first) const {
        const Opcode opcode = instruction.opcode;
        if (is_between(opcode, Opcode::iastore, Opcode::sastore)) return first == Held::state;
        if (opcode == Opcode::putfield) return first != Held::other;
        if (opcode == Opcode::putstatic) return is_own(pool_.member(instruction.pool_index()));
        if (!is_method_call(opcode) && opcode != Opcode::invokedynamic) return false;
        const std::optional<callgraph::Reference> reference =
            callgraph::reference_of(method_.owner->file(), instruction);
        return reference && call_changes_state(*reference, operands);
    }

    [[nodiscard]] Held result_of(const classfile::Instruction& instruction, Held operand) const {
        switch (instruction.opcode) {
            case Opcode::aaload:
            case Opcode::checkcast: return operand;
            case Opcode::getstatic: return is_own(pool_.member(instruction.pool_index())) ? Held::state : Held::other;
            case Opcode::getfield:
                // `this$0` and `val$x` lead to the state of others.
                return operand == Held::other || contains(pool_.member(instruction.pool_index()).name, "$")
                           ? Held::other
                           : Held::state;
            case Opcode::invokevirtual:
            case Opcode::invokeinterface:
                return operand == Held::state && dataflow::is_view(pool_.member(instruction.pool_index()))
                           ? Held::state
                           : Held::other;
            default: return Held::other;
        }
    }

    /// `arguments` are those of a call, or what a lambda or method reference captures.
    [[nodiscard]] bool call_changes_state(const callgraph::Reference& reference, Slots arguments) const {
        if (const program::Method* lambda = lambda_body(*method_.owner, reference)) {
            return depth_ < deepest_lambda &&
                   ChangeFinder(program_, *lambda, depth_ + 1).run({arguments.begin(), arguments.end()});
        }
        const classfile::MemberRef callee = pool_.member(reference.pool_index);
        if (reference.operation == callgraph::Operation::virtual_call) {
            return !arguments.empty() && arguments.front() == Held::state &&
                   dataflow::mutation_by(callee) != dataflow::Mutation::none;
        }
        const std::optional<std::size_t> changed = dataflow::mutated_argument(callee);
        return changed && *changed < arguments.size() && arguments[*changed] == Held::state;
    }

    [[nodiscard]] bool is_own(const classfile::MemberRef& field) const {
        if (field.name.starts_with('$')) return false;
        if (field.owner == method_.owner->name()) return true;
        const program::Class* owner = program_.find_in_project(field.owner);
        return owner != nullptr && program_.lineage(*method_.owner).includes(*owner);
    }

    const program::Program& program_;
    const program::Method& method_;
    const classfile::ConstantPool& pool_;
    unsigned depth_;
    bool found_ = false;
};

}  // namespace

bool is_setter(const program::Program& program, const program::Method& method) {
    if (!method.descriptor().ends_with(")V") || method.name().starts_with('<') || method.access().is_synthetic()) {
        return false;
    }
    return ChangeFinder(program, method, 0).run({method.access().is_static() ? Held::other : Held::self});
}

}  // namespace fika::excerpts
