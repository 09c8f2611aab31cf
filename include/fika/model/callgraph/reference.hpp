#pragma once

#include <optional>

#include "fika/input/classfile/class_file.hpp"

namespace fika::callgraph {

enum class Operation : std::uint8_t {
    call,          ///< Of exactly the method that the reference resolves to.
    virtual_call,  ///< Of whichever method the receiver's class selects.
    static_field,
    instantiate,  ///< The `new` that precedes a constructor's call.
};

enum class Means : std::uint8_t {
    instruction,  ///< It happens when the instruction runs.
    handle,       ///< The instruction makes a lambda or method reference, which may never be invoked.
    reflection,   ///< It happens when the reflective call runs.
    look_up,      ///< Reflection finds it here, and something that cannot be followed may invoke it.
};

/// Whether an instruction that ran has carried out its operation.
constexpr bool is_immediate(Means means) { return means == Means::instruction || means == Means::reflection; }

/// What one instruction asks of another class or method.
struct Reference {
    Operation operation;
    Means means;
    std::uint16_t pool_index;  ///< Of a member; for `instantiate`, of a class.
};

/// For `invokedynamic` and `ldc`. Lambdas and method references are found by their bootstrap arguments, since each
/// compiler names them its own way.
std::optional<Reference> handle_made_by(const classfile::ClassFile& file, const classfile::Instruction& instruction);

/// Inline, because it is asked of every instruction of a program.
inline std::optional<Reference> reference_of(const classfile::ClassFile& file,
                                             const classfile::Instruction& instruction) {
    using classfile::Opcode;
    const std::uint16_t index = instruction.pool_index();
    switch (instruction.opcode) {
        case Opcode::invokestatic:
        case Opcode::invokespecial: return Reference{Operation::call, Means::instruction, index};
        case Opcode::invokevirtual:
        case Opcode::invokeinterface: return Reference{Operation::virtual_call, Means::instruction, index};
        case Opcode::getstatic:
        case Opcode::putstatic: return Reference{Operation::static_field, Means::instruction, index};
        case Opcode::new_: return Reference{Operation::instantiate, Means::instruction, index};
        case Opcode::invokedynamic:
        case Opcode::ldc: return handle_made_by(file, instruction);
        default: return std::nullopt;
    }
}

}  // namespace fika::callgraph
