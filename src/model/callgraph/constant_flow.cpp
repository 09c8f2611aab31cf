#include "constant_flow.hpp"

#include <algorithm>

#include "fika/model/dataflow/interpreter.hpp"

namespace fika::callgraph {
namespace {

using classfile::Instruction;
using classfile::Opcode;
using Kind = Constant::Kind;

struct ConstantDomain {
    using Value = Constant;
    using Frame = dataflow::Frame<Constant>;

    static constexpr std::int32_t most_parameters = 255;

    const classfile::ConstantPool& pool;
    const Transfer& transfer;

    static bool join(Constant& value, const Constant& other) { return value.join(other); }

    Constant evaluate(const Instruction& instruction, std::span<const Constant> operands, Frame& frame) const {
        const Opcode opcode = instruction.opcode;
        if (is_between(opcode, Opcode::iconst_m1, Opcode::iconst_5)) {
            return {Kind::integer, static_cast<int>(opcode) - static_cast<int>(Opcode::iconst_0)};
        }
        switch (opcode) {
            case Opcode::aconst_null: return {Kind::null};
            case Opcode::bipush:
            case Opcode::sipush: return {Kind::integer, instruction.operand};
            case Opcode::ldc: return pool_constant(instruction.pool_index());
            case Opcode::checkcast: return operands[0];
            case Opcode::anewarray: return new_array(instruction, operands[0]);
            case Opcode::aastore: store_element(operands[0], operands[1], operands[2], frame); return {};
            default: break;
        }
        Constant result =
            is_method_call(opcode) || is_field_access(opcode) ? transfer(instruction, operands) : Constant();
        forget_escaping_arrays(instruction, operands, frame);
        return result;
    }

    [[nodiscard]] Constant pool_constant(std::uint16_t index) const {
        if (pool.tag(index) == classfile::Tag::string)
            return {.kind = Kind::text, .text = std::string(pool.string(index))};
        if (pool.tag(index) != classfile::Tag::class_) return {};
        const std::string name(pool.class_name(index));
        return {.kind = Kind::type, .text = name.starts_with('[') ? name : 'L' + name + ';'};
    }

    [[nodiscard]] Constant new_array(const Instruction& instruction, const Constant& length) const {
        if (pool.class_name(instruction.pool_index()) != "java/lang/Class" || length.kind != Kind::integer ||
            length.number < 0 || length.number > most_parameters) {
            return {};
        }
        return {Kind::types,
                static_cast<std::int32_t>(instruction.offset),
                {},
                std::vector<std::string>(static_cast<std::size_t>(length.number))};
    }

    /// An array may sit in several slots, so a change to one is a change to all.
    static void replace_array(std::int32_t number, const Constant& replacement, Frame& frame) {
        const auto is_it = [&](const Constant& value) { return value.kind == Kind::types && value.number == number; };
        std::ranges::replace_if(frame.stack, is_it, replacement);
        std::ranges::replace_if(frame.locals, is_it, replacement);
    }

    static void store_element(Constant array, const Constant& index, const Constant& element, Frame& frame) {
        if (array.kind != Kind::types) return;
        const std::int32_t number = array.number;
        if (element.kind == Kind::unset) {
            array = {Kind::unset};
        } else if (index.kind == Kind::integer && static_cast<std::size_t>(index.number) < array.parts.size()) {
            array.parts[static_cast<std::size_t>(index.number)] = element.kind == Kind::type ? element.text : "";
        } else {
            array = {};
        }
        replace_array(number, array, frame);
    }

    /// Whoever else gets an array can change it. The reflection API does not.
    void forget_escaping_arrays(const Instruction& instruction, std::span<const Constant> operands,
                                Frame& frame) const {
        const auto callee = is_method_call(instruction.opcode) ? pool.member(instruction.pool_index()).owner : "";
        if (callee == "java/lang/Class" || callee == "java/lang/invoke/MethodType") return;
        for (const Constant& operand : operands) {
            if (operand.kind == Kind::types) replace_array(operand.number, {}, frame);
        }
    }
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
    ConstantDomain domain{method.owner->file().pool, transfer};
    return dataflow::interpret(domain.pool, method.code(), {}, domain);
}

}  // namespace fika::callgraph
