#include "setters.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"
#include "method_uses.hpp"
#include "mutators.hpp"

namespace fika::excerpts {
namespace {

using classfile::Opcode;

/// What a slot holds: the object itself, something that it reaches through a field, or neither.
enum class Held : std::uint8_t { other, self, state };
using Slots = std::vector<Held>;

/// One pass over a method, in the order of its instructions, looking for a change to the state.
class ChangeFinder {
public:
    ChangeFinder(const program::Program& program, const program::Method& method, Slots arguments, unsigned depth)
        : program_(program),
          method_(method),
          pool_(method.owner->file().pool),
          locals_(std::move(arguments)),
          depth_(depth) {}

    bool run() {
        for (const classfile::Instruction& instruction : method_.code().instructions()) {
            if (changes_state(instruction)) return true;
            if (is_jump(instruction.opcode) && !stack_.empty()) stack_at_target_[instruction.target()] = stack_;
            if (!falls_through(instruction.opcode)) stack_ = stack_at_target_[instruction.next];
        }
        return false;
    }

private:
    static constexpr unsigned deepest_lambda = 4;

    bool changes_state(const classfile::Instruction& instruction) {
        const Opcode opcode = instruction.opcode;
        const classfile::StackEffect effect = stack_effect(pool_, instruction);
        const Slots taken = pop(effect.pops);
        const Held first = taken.empty() ? Held::other : taken.front();
        if (is_between(opcode, Opcode::dup, Opcode::dup2_x2)) {
            stack_.insert(stack_.end(), taken.end() - (effect.pushes - effect.pops), taken.end());
            stack_.insert(stack_.end(), taken.begin(), taken.end());
            return false;
        }
        stack_.insert(stack_.end(), effect.pushes, result_of(instruction, first));

        if (is_between(opcode, Opcode::iastore, Opcode::sastore)) return first == Held::state;
        switch (opcode) {
            case Opcode::astore: local(instruction) = first; return false;
            case Opcode::putfield: return first != Held::other;
            case Opcode::putstatic: return is_own(pool_.member(instruction.pool_index()));
            default: break;
        }
        if (!is_method_call(opcode) && opcode != Opcode::invokedynamic) return false;
        const std::optional<callgraph::Reference> reference =
            callgraph::reference_of(method_.owner->file(), instruction);
        return reference && call_changes_state(*reference, taken);
    }

    Held result_of(const classfile::Instruction& instruction, Held operand) {
        switch (instruction.opcode) {
            case Opcode::aload: return local(instruction);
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
                return operand == Held::state && is_view(pool_.member(instruction.pool_index())) ? Held::state
                                                                                                 : Held::other;
            default: return Held::other;
        }
    }

    /// `arguments` are those of a call, or what a lambda or method reference captures.
    [[nodiscard]] bool call_changes_state(const callgraph::Reference& reference, const Slots& arguments) const {
        if (const program::Method* lambda = lambda_body(*method_.owner, reference)) {
            return depth_ < deepest_lambda && ChangeFinder(program_, *lambda, arguments, depth_ + 1).run();
        }
        const classfile::MemberRef callee = pool_.member(reference.pool_index);
        if (reference.operation == callgraph::Operation::virtual_call) {
            return !arguments.empty() && arguments.front() == Held::state && is_mutator(callee);
        }
        const std::optional<std::size_t> changed = mutated_argument(callee);
        return changed && *changed < arguments.size() && arguments[*changed] == Held::state;
    }

    [[nodiscard]] bool is_own(const classfile::MemberRef& field) const {
        if (field.name.starts_with('$')) return false;
        if (field.owner == method_.owner->name()) return true;
        const program::Class* owner = program_.find_in_project(field.owner);
        return owner != nullptr && program_.lineage(*method_.owner).includes(*owner);
    }

    /// The stack can hold less than it should, since a handler's exception is never pushed.
    Slots pop(std::size_t count) {
        if (stack_.size() < count) stack_.insert(stack_.begin(), count - stack_.size(), Held::other);
        Slots taken(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
        stack_.resize(stack_.size() - count);
        return taken;
    }

    Held& local(const classfile::Instruction& instruction) {
        const auto slot = static_cast<std::size_t>(instruction.operand);
        if (slot >= locals_.size()) locals_.resize(slot + 1);
        return locals_[slot];
    }

    const program::Program& program_;
    const program::Method& method_;
    const classfile::ConstantPool& pool_;
    Slots locals_;
    Slots stack_;
    std::map<classfile::Offset, Slots> stack_at_target_;
    unsigned depth_;
};

}  // namespace

bool is_setter(const program::Program& program, const program::Method& method) {
    if (!method.descriptor().ends_with(")V") || method.name().starts_with('<') || method.access().is_synthetic()) {
        return false;
    }
    return ChangeFinder(program, method, {method.access().is_static() ? Held::other : Held::self}, 0).run();
}

}  // namespace fika::excerpts
