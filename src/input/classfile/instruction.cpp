#include "fika/input/classfile/instruction.hpp"

#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/error.hpp"

namespace fika::classfile {
namespace {

std::int16_t read_s8(BigEndianReader& reader) { return static_cast<std::int8_t>(reader.u8()); }
std::int16_t read_s16(BigEndianReader& reader) { return static_cast<std::int16_t>(reader.u16()); }
std::int32_t read_s32(BigEndianReader& reader) { return static_cast<std::int32_t>(reader.u32()); }

Opcode read_opcode(BigEndianReader& reader) {
    const std::uint8_t code = reader.u8();
    if (code >= opcode_table.size()) throw FormatError("it has an unknown instruction");
    return Opcode{code};
}

/// Wraps, so that a wild jump is out of range rather than undefined.
std::int32_t jump_target(Offset from, std::int32_t distance) {
    return static_cast<std::int32_t>(from + static_cast<Offset>(distance));
}

/// The operands of a switch start at the next multiple of four.
BigEndianReader switch_operands(std::string_view bytecode, Offset offset) {
    return BigEndianReader(bytecode, (offset + 4) & ~3U);
}

void read_switch(std::string_view bytecode, BigEndianReader& reader, Instruction& instruction) {
    reader = switch_operands(bytecode, instruction.offset);
    instruction.operand = jump_target(instruction.offset, read_s32(reader));
    if (instruction.opcode == Opcode::lookupswitch) return reader.skip(std::uint64_t{reader.u32()} * 8);
    const std::int64_t low = read_s32(reader);
    const std::int64_t high = read_s32(reader);
    if (high < low) throw FormatError("it has a switch with no range");
    reader.skip(static_cast<std::uint64_t>(high - low + 1) * 4);
}

void read_wide(BigEndianReader& reader, Instruction& instruction) {
    instruction.opcode = read_opcode(reader);
    instruction.operand = reader.u16();
    if (instruction.opcode == Opcode::iinc) {
        instruction.extra = read_s16(reader);
    } else if (info(instruction.opcode).operands != Operands::local) {
        throw FormatError("it widens an instruction that has no wide form");
    }
}

}  // namespace

Instruction detail::decode_other(std::string_view bytecode, Offset offset) {
    BigEndianReader reader(bytecode, offset);
    Instruction instruction{.offset = offset, .opcode = read_opcode(reader)};
    switch (info(instruction.opcode).operands) {
        // `decode` passes these on only when their operands are missing.
        case Operands::none:
        case Operands::implied_local:
        case Operands::constant:
        case Operands::padded_constant: throw_cut_off();
        case Operands::byte: instruction.operand = read_s8(reader); break;
        case Operands::short_: instruction.operand = read_s16(reader); break;
        case Operands::local:
        case Operands::narrow_constant: instruction.operand = reader.u8(); break;
        case Operands::increment:
            instruction.operand = reader.u8();
            instruction.extra = read_s8(reader);
            break;
        case Operands::dimensions:
            instruction.operand = reader.u16();
            instruction.extra = reader.u8();
            break;
        case Operands::jump: instruction.operand = jump_target(offset, read_s16(reader)); break;
        case Operands::far_jump:
            instruction.operand = jump_target(offset, read_s32(reader));
            instruction.opcode = instruction.opcode == Opcode::goto_w ? Opcode::goto_ : Opcode::jsr;
            break;
        case Operands::table: read_switch(bytecode, reader, instruction); break;
        case Operands::wide: read_wide(reader, instruction); break;
    }
    instruction.next = static_cast<Offset>(bytecode.size() - reader.rest().size());
    return instruction;
}

std::vector<SwitchCase> switch_cases(std::string_view bytecode, const Instruction& instruction) {
    BigEndianReader reader = switch_operands(bytecode.substr(0, instruction.next), instruction.offset);
    reader.skip(4);  // default
    const bool dense = instruction.opcode == Opcode::tableswitch;
    std::int64_t next_key = dense ? read_s32(reader) : 0;
    reader.skip(4);  // the last key, or the count
    std::vector<SwitchCase> cases;
    while (!reader.at_end()) {
        const std::int32_t key = dense ? static_cast<std::int32_t>(next_key++) : read_s32(reader);
        cases.push_back({key, static_cast<Offset>(jump_target(instruction.offset, read_s32(reader)))});
    }
    return cases;
}

std::vector<Offset> jump_targets(std::string_view bytecode, const Instruction& instruction) {
    std::vector<Offset> targets;
    if (is_jump(instruction.opcode) || is_switch(instruction.opcode)) targets.push_back(instruction.target());
    if (is_switch(instruction.opcode)) {
        for (const SwitchCase& one : switch_cases(bytecode, instruction)) targets.push_back(one.target);
    }
    return targets;
}

std::vector<Instruction> Instructions::to_vector() const {
    std::vector<Instruction> all;
    all.reserve(bytecode_.size() / 2 + 1);
    for (const Instruction& instruction : *this) all.push_back(instruction);
    return all;
}

}  // namespace fika::classfile
