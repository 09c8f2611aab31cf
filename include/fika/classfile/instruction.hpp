#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <vector>

#include "fika/classfile/opcode.hpp"

namespace fika::classfile {

/// A position in a method's bytecode.
using Offset = std::uint32_t;

/// One instruction, in one form however it was encoded: `aload_0` is `aload` 0, `ldc_w` is `ldc`, `goto_w` and `jsr_w`
/// are `goto_` and `jsr`, and `wide` is folded into what it widens.
struct Instruction {
    Offset offset = 0;
    Offset next = 0;
    Opcode opcode = Opcode::nop;
    std::int32_t operand = 0;  ///< A local's slot, an immediate, a pool index, or a jump's absolute target.
    std::int32_t extra = 0;    ///< The increment of `iinc`, or the dimensions of `multianewarray`.

    [[nodiscard]] std::uint16_t pool_index() const { return static_cast<std::uint16_t>(operand); }

    /// Of a jump; of a switch, its default.
    [[nodiscard]] Offset target() const { return static_cast<Offset>(operand); }
};

/// Throws FormatError for an unknown or cut-off instruction.
Instruction decode(std::string_view bytecode, Offset offset);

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
