#include "constant_flow.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/error.hpp"

namespace fika::callgraph {
namespace {

using classfile::Instruction;
using classfile::Offset;
using classfile::Opcode;
using Kind = Constant::Kind;

constexpr std::int32_t most_parameters = 255;

struct Frame {
    std::map<std::int32_t, Constant> locals;  ///< A slot that is absent is unknown.
    std::vector<Constant> stack;

    bool join(const Frame& other) {
        if (stack.size() != other.stack.size()) throw FormatError("stack heights differ");
        bool changed = false;
        for (std::size_t at = 0; at < stack.size(); ++at) changed |= stack[at].join(other.stack[at]);
        for (auto& [slot, value] : locals) {
            const auto found = other.locals.find(slot);
            changed |= value.join(found == other.locals.end() ? Constant() : found->second);
        }
        return changed;
    }

    /// An array may sit in several slots, so a change to one is a change to all.
    void replace_array(const Constant& array, const Constant& replacement) {
        const auto replace = [&](Constant& value) {
            if (value.kind == Kind::types && value.number == array.number) value = replacement;
        };
        std::ranges::for_each(stack, replace);
        for (auto& [slot, value] : locals) replace(value);
    }
};

/// Which of the popped slots, counted from the deepest, a stack instruction pushes back.
std::string_view shuffle_of(Opcode opcode) {
    switch (opcode) {
        case Opcode::checkcast: return "0";
        case Opcode::dup: return "00";
        case Opcode::dup_x1: return "101";
        case Opcode::dup_x2: return "2012";
        case Opcode::dup2: return "0101";
        case Opcode::dup2_x1: return "12012";
        case Opcode::dup2_x2: return "230123";
        case Opcode::swap: return "10";
        default: return {};
    }
}

class Propagation {
public:
    Propagation(const program::Method& method, const Transfer& transfer)
        : code_(method.code()), pool_(method.owner->file().pool), handlers_(code_.handlers()), transfer_(transfer) {}

    void run() {
        for (const Instruction& instruction : code_.instructions()) {
            for (const Offset target : jump_targets(code_.bytecode, instruction)) block_starts_.insert(target);
        }
        for (const classfile::Handler& handler : handlers_) block_starts_.insert(handler.target);
        flow_to(0, {});
        while (!pending_.empty()) run_block(pending_.extract(pending_.begin()).value());
    }

private:
    void flow_to(Offset target, const Frame& frame) {
        const auto [entry, added] = frames_.try_emplace(target, frame);
        if (added || entry->second.join(frame)) pending_.insert(target);
    }

    void run_block(Offset start) {
        Frame frame = frames_.at(start);
        for (Offset offset = start; offset < code_.bytecode.size();) {
            const Instruction instruction = classfile::decode(code_.bytecode, offset);
            for (const classfile::Handler& handler : handlers_) {
                if (handler.covers(offset)) flow_to(handler.target, {frame.locals, {Constant()}});
            }
            if (instruction.opcode == Opcode::jsr) throw FormatError("subroutines are not followed");
            step(instruction, frame);
            for (const Offset target : jump_targets(code_.bytecode, instruction)) flow_to(target, frame);
            if (!falls_through(instruction.opcode)) return;
            offset = instruction.next;
            if (block_starts_.contains(offset)) return flow_to(offset, frame);
        }
    }

    void step(const Instruction& instruction, Frame& frame) {
        const auto [pops, pushes] = stack_effect(pool_, instruction);
        if (pops > frame.stack.size()) throw FormatError("the stack underflows");
        operands_.assign(std::make_move_iterator(frame.stack.end() - pops), std::make_move_iterator(frame.stack.end()));
        frame.stack.resize(frame.stack.size() - pops);

        if (const std::string_view shuffle = shuffle_of(instruction.opcode); !shuffle.empty()) {
            for (const char slot : shuffle) frame.stack.push_back(operands_[static_cast<std::size_t>(slot - '0')]);
            return;
        }
        const Constant result = evaluate(instruction, operands_, frame);
        frame.stack.insert(frame.stack.end(), pushes, pushes == 1 ? result : Constant());
    }

    Constant evaluate(const Instruction& instruction, const std::vector<Constant>& operands, Frame& frame) {
        const Opcode opcode = instruction.opcode;
        if (is_between(opcode, Opcode::iconst_m1, Opcode::iconst_5)) {
            return {Kind::integer, static_cast<int>(opcode) - static_cast<int>(Opcode::iconst_0)};
        }
        if (is_store(opcode)) {
            frame.locals.erase(instruction.operand);
            if (opcode == Opcode::astore) frame.locals.emplace(instruction.operand, operands[0]);
            return {};
        }
        switch (opcode) {
            case Opcode::aconst_null: return {Kind::null};
            case Opcode::bipush:
            case Opcode::sipush: return {Kind::integer, instruction.operand};
            case Opcode::ldc: return pool_constant(instruction.pool_index());
            case Opcode::aload:
                return frame.locals.contains(instruction.operand) ? frame.locals[instruction.operand] : Constant();
            case Opcode::anewarray: return new_array(instruction, operands[0]);
            case Opcode::aastore: store_element(operands, frame); return {};
            default: break;
        }
        forget_escaping_arrays(instruction, operands, frame);
        return is_method_call(opcode) || is_field_access(opcode) ? transfer_(instruction, operands) : Constant();
    }

    [[nodiscard]] Constant pool_constant(std::uint16_t index) const {
        if (pool_.tag(index) == classfile::Tag::string)
            return {.kind = Kind::text, .text = std::string(pool_.string(index))};
        if (pool_.tag(index) != classfile::Tag::class_) return {};
        const std::string name(pool_.class_name(index));
        return {.kind = Kind::type, .text = name.starts_with('[') ? name : 'L' + name + ';'};
    }

    [[nodiscard]] Constant new_array(const Instruction& instruction, const Constant& length) const {
        if (pool_.class_name(instruction.pool_index()) != "java/lang/Class" || length.kind != Kind::integer ||
            length.number < 0 || length.number > most_parameters) {
            return {};
        }
        return {Kind::types,
                static_cast<std::int32_t>(instruction.offset),
                {},
                std::vector<std::string>(static_cast<std::size_t>(length.number))};
    }

    static void store_element(const std::vector<Constant>& operands, Frame& frame) {
        const Constant& index = operands[1];
        const Constant& element = operands[2];
        Constant array = operands[0];
        if (array.kind != Kind::types) return;
        if (element.kind == Kind::unset) {
            array = {Kind::unset};
        } else if (index.kind == Kind::integer && static_cast<std::size_t>(index.number) < array.parts.size()) {
            array.parts[static_cast<std::size_t>(index.number)] = element.kind == Kind::type ? element.text : "";
        } else {
            array = {};
        }
        frame.replace_array(operands[0], array);
    }

    /// Whoever else gets an array can change it. The reflection API does not.
    void forget_escaping_arrays(const Instruction& instruction, const std::vector<Constant>& operands,
                                Frame& frame) const {
        const auto callee = is_method_call(instruction.opcode) ? pool_.member(instruction.pool_index()).owner : "";
        if (callee == "java/lang/Class" || callee == "java/lang/invoke/MethodType") return;
        for (const Constant& operand : operands) {
            if (operand.kind == Kind::types) frame.replace_array(operand, {});
        }
    }

    const classfile::Code& code_;
    const classfile::ConstantPool& pool_;
    std::vector<classfile::Handler> handlers_;
    const Transfer& transfer_;
    std::map<Offset, Frame> frames_;
    std::set<Offset> block_starts_;
    std::set<Offset> pending_;
    std::vector<Constant> operands_;  ///< Of the current instruction.
};

}  // namespace

bool Constant::join(const Constant& other) {
    // A call on null never returns, so a value that is one thing or null is that thing wherever it matters.
    // Only a null Class[] has a meaning of its own.
    const auto yields_to = [](const Constant& weak, const Constant& strong) {
        return weak.kind == Kind::unset ||
               (weak.kind == Kind::null && strong.kind != Kind::types && strong.kind != Kind::unset);
    };
    if (*this == other || kind == Kind::unknown || yields_to(other, *this)) return false;
    *this = yields_to(*this, other) ? other : Constant();
    return true;
}

bool propagate_constants(const program::Method& method, const Transfer& transfer) {
    try {
        Propagation(method, transfer).run();
        return true;
    } catch (const FormatError&) {
        return false;
    }
}

}  // namespace fika::callgraph
