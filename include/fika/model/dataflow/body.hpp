#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fika/input/classfile/class_file.hpp"

namespace fika::dataflow {

/// The position of an instruction in its method. Unlike offsets, neighbours differ by one.
using Index = std::uint32_t;

/// An entry of the exception table, in indexes.
struct TryRange {
    Index start;
    Index end;  ///< Exclusive.
    Index handler;
    std::uint16_t catch_type;

    [[nodiscard]] bool covers(Index index) const { return index >= start && index < end; }
    [[nodiscard]] bool catches_any() const { return catch_type == 0; }
};

/// The decoded instructions of a method that has passed `classfile::check_method`, and the edges between them.
class Body {
public:
    Body(const classfile::ClassFile& file, const classfile::MethodInfo& method);

    [[nodiscard]] const classfile::ClassFile& file() const { return *file_; }
    [[nodiscard]] const classfile::MethodInfo& method() const { return *method_; }
    [[nodiscard]] Index size() const { return static_cast<Index>(instructions_.size()); }
    [[nodiscard]] const classfile::Instruction& operator[](Index index) const { return instructions_[index]; }
    [[nodiscard]] std::span<const TryRange> try_ranges() const { return try_ranges_; }

    /// Of the first instruction at or after `offset`; `size()` if there is none.
    [[nodiscard]] Index index_of(classfile::Offset offset) const;

    /// False outside the method, so that patterns need no bounds checks.
    [[nodiscard]] bool is(Index index, classfile::Opcode opcode) const {
        return index < size() && instructions_[index].opcode == opcode;
    }

    /// The field or method that the instruction names. Empty for any other instruction, and outside the method.
    [[nodiscard]] classfile::MemberRef member(Index index) const;

    /// Calls `visit(target)` once for each place that the instruction jumps to. A switch's default comes first.
    template <typename Visit>
    void for_each_jump(Index index, const Visit& visit) const {
        const classfile::Instruction& instruction = instructions_[index];
        if (is_jump(instruction.opcode)) {
            visit(index_of(instruction.target()));
        } else if (is_switch(instruction.opcode)) {
            for (const Index target : switch_targets(index)) visit(target);
        }
    }

    /// Calls `visit(next)` for each instruction that can follow without an exception.
    template <typename Visit>
    void for_each_successor(Index index, const Visit& visit) const {
        if (falls_through(instructions_[index].opcode) && index + 1 < size()) visit(index + 1);
        for_each_jump(index, visit);
    }

private:
    [[nodiscard]] std::vector<Index> switch_targets(Index index) const;

    const classfile::ClassFile* file_;
    const classfile::MethodInfo* method_;
    std::vector<classfile::Instruction> instructions_;
    std::vector<TryRange> try_ranges_;
};

}  // namespace fika::dataflow
