#include "fika/synthesis/construction/effects.hpp"

#include <algorithm>
#include <optional>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/support/base/error.hpp"

namespace fika::construction {
namespace {

using classfile::Instruction;
using classfile::Opcode;

/// Nothing if it is malformed, as one of a dependency may be.
std::optional<std::vector<Instruction>> checked_code(const program::Method& method) {
    try {
        classfile::check_method(method.owner->file(), *method.info);
        return method.code().instructions().to_vector();
    } catch (const FormatError&) {
        return std::nullopt;
    }
}

}  // namespace

bool only_reads(const program::Method& method) {
    const auto code = checked_code(method);
    if (!code) return false;
    std::vector<std::int32_t> tested_fields;
    for (std::size_t at = 0; at < code->size(); ++at) {
        const Instruction& instruction = (*code)[at];
        const bool tests = instruction.opcode == Opcode::ifnull || instruction.opcode == Opcode::ifnonnull;
        if (tests && at > 0) tested_fields.push_back((*code)[at - 1].operand);
        const bool assigns = instruction.opcode == Opcode::putfield || instruction.opcode == Opcode::putstatic;
        if (assigns && std::ranges::count(tested_fields, instruction.operand) == 0) return false;
    }
    return true;
}

bool is_accessor(const program::Method& method) {
    const auto code = checked_code(method);
    return code && code->size() == 3 && (*code)[1].opcode == Opcode::getfield;
}

bool sets_static_field(const program::Method& method) {
    const unsigned parameters = classfile::parameter_slots(method.descriptor()) + (method.access().is_static() ? 0 : 1);
    bool has_parameter = false;
    for (const Instruction& instruction : method.code().instructions()) {
        if (instruction.opcode == Opcode::putstatic && has_parameter) return true;
        has_parameter = instruction.opcode >= Opcode::iload && instruction.opcode <= Opcode::aload &&
                        static_cast<unsigned>(instruction.operand) < parameters;
    }
    return false;
}

}  // namespace fika::construction
