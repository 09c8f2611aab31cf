#pragma once

#include <map>
#include <vector>

#include "code_edits.hpp"

namespace fika::worker {

/// Where the instructions of a method lie once its edits are in.
///
/// A conditional jump reaches 32 KiB and has no wide form. One that falls short goes to an *island*: a `goto_w` before
/// or after all other code, one of which is in its reach. An island has the stack map frame of its target and lies in
/// no `try`, so nothing has to be inferred.
class CodeLayout {
public:
    /// By the old offset that each leads to: its new offset.
    using Islands = std::map<classfile::Offset, classfile::Offset>;

    /// Throws FormatError if the method gets too large.
    CodeLayout(std::string_view bytecode, const CodeEdits& edits);

    /// Where a jump to an old offset now leads. These throw FormatError unless an instruction or the end lies there.
    [[nodiscard]] classfile::Offset label(classfile::Offset old) const { return places_[index_of(old)].label; }
    /// Where the instruction itself is, after what was put before it.
    [[nodiscard]] classfile::Offset position(classfile::Offset old) const { return places_[index_of(old)].position; }

    [[nodiscard]] const Islands& leading_islands() const { return leading_; }
    [[nodiscard]] const Islands& trailing_islands() const { return trailing_; }
    /// Where the prologue starts. It is 0 unless a `goto` has to pass the leading islands.
    [[nodiscard]] classfile::Offset start() const { return start_; }

    [[nodiscard]] std::string write() const;

private:
    enum class Reach : std::uint8_t { near, wide, by_leading_island, by_trailing_island };

    struct Place {
        classfile::Instruction instruction;
        const CodeEdits::Edit* edit = nullptr;
        classfile::Offset label = 0;
        classfile::Offset position = 0;
        Reach reach = Reach::near;
    };

    [[nodiscard]] std::size_t index_of(classfile::Offset old) const;
    [[nodiscard]] std::size_t size_of(const Place& place) const;
    [[nodiscard]] std::int32_t distance_of(const Place& jump) const;
    void place_all();
    bool lengthen_jumps();
    void write_instruction(const Place& place, Writer& out) const;
    void write_switch(const Place& place, Writer& out) const;

    std::string_view bytecode_;
    const CodeEdits& edits_;
    std::vector<Place> places_;  ///< The last stands for the end of the code.
    Islands leading_;
    Islands trailing_;
    classfile::Offset start_ = 0;
};

}  // namespace fika::worker
