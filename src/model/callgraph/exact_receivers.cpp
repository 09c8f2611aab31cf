#include "fika/model/callgraph/exact_receivers.hpp"

#include <algorithm>
#include <map>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::callgraph {

using classfile::Instruction;
using classfile::Opcode;

/// Walks backwards from a use of a value to its definition. It gives up wherever control flow joins, so it needs no
/// fixpoint and is cheap enough for every method of a program.
class ExactReceivers::Definitions {
public:
    explicit Definitions(const program::Method& of)
        : method(of), pool_(of.owner->file().pool), code_(of.code().instructions().to_vector()) {
        for (const Instruction& instruction : code_) {
            for (const classfile::Offset target : jump_targets(of.code().bytecode, instruction))
                joins_.push_back(target);
        }
        for (const classfile::Handler& handler : of.code().handlers()) joins_.push_back(handler.target);
        sort_unique(joins_);
        for (const Instruction& store : code_) {
            if (store.opcode == Opcode::astore) note_store(in_locals_, store.operand, store);
            if (store.opcode == Opcode::putstatic) note_store(in_fields_, pool_.member(store.pool_index()), store);
        }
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

    std::string_view class_in_local(std::int32_t slot) {
        const unsigned parameters =
            classfile::parameter_slots(method.descriptor()) + (method.access().is_static() ? 0 : 1);
        return static_cast<unsigned>(slot) < parameters ? std::string_view() : in_locals_[slot];
    }

    std::string_view class_in_field(const classfile::MemberRef& field) { return in_fields_[field]; }

    const program::Method& method;

private:
    /// A variable keeps the name of a class only while every store into it is a `new` of that class.
    template <typename Variable>
    void note_store(std::map<Variable, std::string_view>& classes, const Variable& variable, const Instruction& store) {
        const std::string_view made = class_made_by(producer(store, 0));
        std::string_view& known = classes.try_emplace(variable, made).first->second;
        if (known != made) known = {};
    }

    const classfile::ConstantPool& pool_;
    std::vector<Instruction> code_;
    std::vector<classfile::Offset> joins_;
    std::map<std::int32_t, std::string_view> in_locals_;
    std::map<classfile::MemberRef, std::string_view> in_fields_;
};

ExactReceivers::ExactReceivers() = default;
ExactReceivers::~ExactReceivers() = default;

/// Compilers assign such a field only in the class initialiser, and reflection cannot change it.
std::string_view ExactReceivers::class_in_constant(const program::Program& view, const classfile::MemberRef& field) {
    const program::Class* owner = view.find_in_project(field.owner);
    const classfile::FieldInfo* info = owner != nullptr ? owner->find_field({field.name, field.descriptor}) : nullptr;
    if (info == nullptr || !info->access.is_final() || owner->class_initialiser() == nullptr) return {};
    std::unique_ptr<Definitions>& definitions = in_initialisers_[owner];
    if (!definitions) definitions = std::make_unique<Definitions>(*owner->class_initialiser());
    return definitions->class_in_field(field);
}

const program::Class* ExactReceivers::at(const program::Program& view, program::CodeLocation call,
                                         const program::Selector& selector) {
    const program::Method& method = view[call.method];
    const classfile::ConstantPool& pool = method.owner->file().pool;
    const Instruction instruction = classfile::decode(method.code().bytecode, call.offset);
    if (instruction.opcode != Opcode::invokevirtual && instruction.opcode != Opcode::invokeinterface) return nullptr;
    const classfile::MemberRef called = pool.member(instruction.pool_index());
    if (program::Selector{called.name, called.descriptor} != selector) return nullptr;

    if (!in_method_ || &in_method_->method != &method) {
        // Most methods have no byte that could be one of these instructions, and need no decoding.
        constexpr char sources[] = {static_cast<char>(Opcode::new_), static_cast<char>(Opcode::getstatic), '\0'};
        if (method.code().bytecode.find_first_of(sources) == std::string_view::npos) return nullptr;
        in_method_ = std::make_unique<Definitions>(method);
    }
    const Instruction* receiver = in_method_->producer(instruction, classfile::parameter_slots(selector.descriptor));
    if (receiver == nullptr) return nullptr;
    const std::string_view name = receiver->opcode == Opcode::aload ? in_method_->class_in_local(receiver->operand)
                                  : receiver->opcode == Opcode::getstatic
                                      ? class_in_constant(view, pool.member(receiver->pool_index()))
                                      : in_method_->class_made_by(receiver);
    return name.empty() ? nullptr : view.find(name);
}

}  // namespace fika::callgraph
