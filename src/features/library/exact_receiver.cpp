#include "exact_receiver.hpp"

#include <algorithm>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::library {
namespace {

using classfile::Instruction;
using classfile::Opcode;

/// Walks backwards from a use of a value to where it was made. It gives up wherever control flow joins.
class Origins {
public:
    explicit Origins(const program::Method& method)
        : method_(method), pool_(method.owner->file().pool), code_(method.code().instructions().to_vector()) {
        for (const Instruction& instruction : code_) {
            for (const classfile::Offset target : jump_targets(method.code().bytecode, instruction))
                joins_.push_back(target);
        }
        for (const classfile::Handler& handler : method.code().handlers()) joins_.push_back(handler.target);
        sort_unique(joins_);
    }

    /// The instruction that pushed the slot which lies `depth` below the top of the stack before `user`.
    [[nodiscard]] const Instruction* producer(const Instruction& user, unsigned depth) const {
        auto at = std::ranges::lower_bound(code_, user.offset, {}, &Instruction::offset);
        while (at != code_.begin() && !std::ranges::binary_search(joins_, at->offset)) {
            --at;
            const auto [pops, pushes] = stack_effect(pool_, *at);
            if (depth >= pushes) {
                depth = depth - pushes + pops;
            } else if (at->opcode == Opcode::dup || at->opcode == Opcode::checkcast) {
                depth = 0;
            } else {
                return &*at;
            }
        }
        return nullptr;
    }

    /// The class, if `instruction` is a `new`.
    [[nodiscard]] std::string_view class_made_by(const Instruction* instruction) const {
        const bool is_new = instruction != nullptr && instruction->opcode == Opcode::new_;
        return is_new ? pool_.class_name(instruction->pool_index()) : std::string_view();
    }

    /// The one class of all that the chosen instructions store.
    template <typename Chosen>
    [[nodiscard]] std::string_view class_stored_by(const Chosen& is_chosen) const {
        std::string_view stored;
        for (const Instruction& instruction : code_) {
            if (!is_chosen(instruction)) continue;
            const std::string_view made = class_made_by(producer(instruction, 0));
            if (made.empty() || (!stored.empty() && made != stored)) return {};
            stored = made;
        }
        return stored;
    }

    [[nodiscard]] std::string_view class_in_local(std::int32_t slot) const {
        const unsigned parameters =
            classfile::parameter_slots(method_.descriptor()) + (method_.access().is_static() ? 0 : 1);
        if (static_cast<unsigned>(slot) < parameters) return {};
        return class_stored_by(
            [&](const Instruction& store) { return store.opcode == Opcode::astore && store.operand == slot; });
    }

private:
    const program::Method& method_;
    const classfile::ConstantPool& pool_;
    std::vector<Instruction> code_;
    std::vector<classfile::Offset> joins_;
};

/// Compilers assign such a field only in the class initialiser, and reflection cannot change it.
std::string_view class_in_constant(const program::Program& program, const classfile::MemberRef& named) {
    const program::Class* owner = program.find_in_project(named.owner);
    const classfile::FieldInfo* field = owner != nullptr ? owner->find_field({named.name, named.descriptor}) : nullptr;
    if (field == nullptr || !field->access.is_final() || owner->class_initialiser() == nullptr) return {};
    return Origins(*owner->class_initialiser()).class_stored_by([&](const Instruction& store) {
        return store.opcode == Opcode::putstatic && owner->file().pool.member(store.pool_index()) == named;
    });
}

}  // namespace

const program::Class* exact_receiver(const program::Program& program, program::CodeLocation call,
                                     const program::Selector& selector) {
    const program::Method& method = program[call.method];
    const classfile::ConstantPool& pool = method.owner->file().pool;
    const Instruction instruction = classfile::decode(method.code().bytecode, call.offset);
    if (instruction.opcode != Opcode::invokevirtual && instruction.opcode != Opcode::invokeinterface) return nullptr;
    const classfile::MemberRef called = pool.member(instruction.pool_index());
    if (program::Selector{called.name, called.descriptor} != selector) return nullptr;

    const Origins origins(method);
    const Instruction* receiver = origins.producer(instruction, classfile::parameter_slots(selector.descriptor));
    if (receiver == nullptr) return nullptr;
    const std::string_view name = receiver->opcode == Opcode::aload ? origins.class_in_local(receiver->operand)
                                  : receiver->opcode == Opcode::getstatic
                                      ? class_in_constant(program, pool.member(receiver->pool_index()))
                                      : origins.class_made_by(receiver);
    return name.empty() ? nullptr : program.find(name);
}

}  // namespace fika::library
