#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <vector>

#include "fika/input/classfile/opcode.hpp"
#include "fika/support/base/byte_reader.hpp"

namespace fika::classfile {

/// A position in a method's bytecode.
using Offset = std::uint32_t;

/// One instruction, in one form however it was encoded: `aload_0` is `aload` 0, `ldc_w` is `ldc`, `goto_w` and `jsr_w`
/// are `goto_` and `jsr`, and `wide` is folded into what it widens.
struct Instruction {
    Offset offset = 0;
    Offset next = 0;
    Opcode opcode = Opcode::nop;
    std::int16_t extra = 0;    ///< The increment of `iinc`, or the dimensions of `multianewarray`.
    std::int32_t operand = 0;  ///< A local's slot, an immediate, a pool index, or a jump's absolute target.

    [[nodiscard]] std::uint16_t pool_index() const { return static_cast<std::uint16_t>(operand); }

    /// Of a jump; of a switch, its default.
    [[nodiscard]] Offset target() const { return static_cast<Offset>(operand); }
};

static_assert(sizeof(Instruction) == 16, "it is returned in two registers, once for every instruction of a program");

namespace detail {

/// An opcode whose operand, if it has one, is implied or a plain pool index.
struct SimpleForm {
    std::uint8_t length = 0;  ///< 0 for any other.
    Opcode opcode = Opcode::nop;
    std::uint8_t slot = 0;
};

inline constexpr std::array<SimpleForm, 256> simple_forms = [] {
    std::array<SimpleForm, 256> forms{};
    for (std::size_t code = 0; code < opcode_table.size(); ++code) {
        const auto opcode = static_cast<Opcode>(code);
        const Operands operands = info(opcode).operands;
        if (operands == Operands::none) forms[code] = {1, opcode};
        if (operands == Operands::constant) forms[code] = {3, opcode == Opcode::ldc_w ? Opcode::ldc : opcode};
        if (operands == Operands::padded_constant) forms[code] = {5, opcode};
        if (operands != Operands::implied_local) continue;
        // `iload_0` to `aload_3` are five groups of four, and so are the stores.
        const bool loads = opcode < Opcode::istore_0;
        const std::size_t position = code - static_cast<std::size_t>(loads ? Opcode::iload_0 : Opcode::istore_0);
        const std::size_t general = static_cast<std::size_t>(loads ? Opcode::iload : Opcode::istore) + position / 4;
        forms[code] = {1, static_cast<Opcode>(general), static_cast<std::uint8_t>(position % 4)};
    }
    return forms;
}();

Instruction decode_other(std::string_view bytecode, Offset offset);

}  // namespace detail

/// Throws FormatError for an unknown or cut-off instruction. Three in four are simple, and are decoded inline.
inline Instruction decode(std::string_view bytecode, Offset offset) {
    if (offset >= bytecode.size()) throw_cut_off();
    const detail::SimpleForm form = detail::simple_forms[static_cast<unsigned char>(bytecode[offset])];
    const Offset next = offset + form.length;
    if (form.length == 0 || next > bytecode.size()) return detail::decode_other(bytecode, offset);
    return {offset, next, form.opcode, 0,
            form.length == 1 ? form.slot : load<std::uint16_t, std::endian::big>(&bytecode[offset + 1])};
}

struct SwitchCase {
    std::int32_t key;
    Offset target;
};

/// The cases of a switch, without its default.
std::vector<SwitchCase> switch_cases(std::string_view bytecode, const Instruction& instruction);

/// Where a jump or switch can lead, the default first. Empty for any other instruction.
std::vector<Offset> jump_targets(std::string_view bytecode, const Instruction& instruction);

/// Decodes as it is iterated, and allocates nothing.
class Instructions {
public:
    class Iterator {
    public:
        using value_type = Instruction;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(std::string_view bytecode) : bytecode_(bytecode) { ++*this; }

        const Instruction& operator*() const { return current_; }
        bool operator==(std::default_sentinel_t) const { return current_.offset >= bytecode_.size(); }
        void operator++(int) { ++*this; }
        Iterator& operator++() {
            current_ = current_.next < bytecode_.size() ? decode(bytecode_, current_.next) : Instruction{current_.next};
            return *this;
        }

    private:
        std::string_view bytecode_;
        Instruction current_;
    };

    explicit Instructions(std::string_view bytecode) : bytecode_(bytecode) {}

    [[nodiscard]] Iterator begin() const { return Iterator(bytecode_); }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    [[nodiscard]] std::vector<Instruction> to_vector() const;

private:
    std::string_view bytecode_;
};

}  // namespace fika::classfile
