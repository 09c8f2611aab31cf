#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fika::classfile {

enum class Opcode : std::uint8_t {
#define FIKA_OPCODE(name, operands, pops, pushes) name,
#include "fika/input/classfile/opcodes.def"
#undef FIKA_OPCODE
};

/// How the bytes after an opcode are laid out.
enum class Operands : std::uint8_t {
    none,
    byte,
    short_,
    local,
    implied_local,
    increment,
    narrow_constant,
    constant,
    padded_constant,
    dimensions,
    jump,
    far_jump,
    table,
    wide,
};

/// For `pops` and `pushes` that depend on a descriptor or an operand.
inline constexpr std::int8_t varies = -1;

struct OpcodeInfo {
    std::string_view name;
    Operands operands;
    std::int8_t pops;
    std::int8_t pushes;
};

inline constexpr std::array<OpcodeInfo, 202> opcode_table{{
#define FIKA_OPCODE(name, operands, pops, pushes) {#name, Operands::operands, pops, pushes},
#include "fika/input/classfile/opcodes.def"
#undef FIKA_OPCODE
}};

constexpr const OpcodeInfo& info(Opcode opcode) { return opcode_table[static_cast<std::size_t>(opcode)]; }

/// As javap prints it.
constexpr std::string_view mnemonic(Opcode opcode) {
    const std::string_view name = info(opcode).name;
    return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

constexpr bool is_between(Opcode opcode, Opcode first, Opcode last) { return opcode >= first && opcode <= last; }
constexpr bool is_load(Opcode opcode) { return is_between(opcode, Opcode::iload, Opcode::aload); }
constexpr bool is_store(Opcode opcode) { return is_between(opcode, Opcode::istore, Opcode::astore); }
constexpr bool is_return(Opcode opcode) { return is_between(opcode, Opcode::ireturn, Opcode::return_); }
constexpr bool is_field_access(Opcode opcode) { return is_between(opcode, Opcode::getstatic, Opcode::putfield); }
constexpr bool is_jump(Opcode opcode) { return info(opcode).operands == Operands::jump; }
constexpr bool is_switch(Opcode opcode) { return info(opcode).operands == Operands::table; }

/// An invocation that names its method, which `invokedynamic` does not.
constexpr bool is_method_call(Opcode opcode) {
    return is_between(opcode, Opcode::invokevirtual, Opcode::invokeinterface);
}

/// Whether the next instruction can run straight after this one.
constexpr bool falls_through(Opcode opcode) {
    return !is_return(opcode) && !is_switch(opcode) && opcode != Opcode::goto_ && opcode != Opcode::athrow &&
           opcode != Opcode::ret;
}

}  // namespace fika::classfile
