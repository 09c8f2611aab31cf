#pragma once

#include <map>
#include <optional>

#include "assembler.hpp"

namespace fika::worker {

/// Code to add to a method. None of it jumps, and each piece leaves the stack as the code around it expects. Locals
/// that it adds are dead at every jump target. So the method's stack map stays true, and only has to move.
struct CodeEdits {
    struct Edit {
        Writer before;       ///< Jumps to the instruction come here.
        Writer replacement;  ///< Empty to keep the instruction. Never for a jump or switch.
        Writer after;
    };

    Writer prologue;  ///< Runs once, even if a loop starts at the first instruction.
    std::map<classfile::Offset, Edit> at;
    unsigned extra_locals = 0;

    static constexpr unsigned extra_stack = 6;

    [[nodiscard]] bool empty() const { return prologue.size() == 0 && at.empty(); }
};

/// The content of the method's new Code attribute. Throws FormatError if that is too large for a class file.
std::string edited_code(const classfile::ClassFile& file, const classfile::MethodInfo& method, const CodeEdits& edits,
                        NewConstants& constants);

}  // namespace fika::worker
