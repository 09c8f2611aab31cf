#include "start_up.hpp"

#include "fika/input/classfile/descriptor.hpp"

namespace fika::reduce {
namespace {

using classfile::Opcode;

bool is_arithmetic_or_test(Opcode opcode) {
    return is_between(opcode, Opcode::iadd, Opcode::if_acmpne) || is_switch(opcode) || opcode == Opcode::ifnull ||
           opcode == Opcode::ifnonnull;
}

/// A constructor's parameters are how objects get wired together. Those of other methods are the test's data.
bool reads_parameter(const program::Method& method, const classfile::Instruction& instruction) {
    const unsigned first = method.access().is_static() ? 0 : 1;
    const auto slot = static_cast<unsigned>(instruction.operand);
    return is_load(instruction.opcode) && !method.info->is_constructor() && slot >= first &&
           slot < first + classfile::parameter_slots(method.descriptor());
}

bool yields_constant(Opcode before, Opcode opcode) {
    return is_between(before, Opcode::aconst_null, Opcode::ldc2_w) &&
           (is_return(opcode) || opcode == Opcode::putfield || opcode == Opcode::putstatic);
}

}  // namespace

bool changes_outcome(const Trial& trial, const worker::Failure& expected) {
    return trial.passes || std::ranges::any_of(trial.failures, [&](const worker::Failure& failure) {
               return failure.front().type == expected.front().type;
           });
}

bool takes_part(const Codebase& codebase, UnitId unit, const Facts& facts, const Kept& kept) {
    const auto is_kept = [&](Line line) { return std::ranges::binary_search(kept, line); };
    if (std::ranges::any_of(facts.trace, is_kept)) return true;
    for (const program::Class* type : codebase[unit].classes) {
        for (const program::Method& method : type->methods()) {
            if (method.access().is_bridge()) continue;
            const classfile::LineTable lines = method.line_table();
            Opcode before = Opcode::nop;
            for (const classfile::Instruction& instruction : method.code().instructions()) {
                const Line line = lines.line_at(instruction.offset).value_or(0);
                const bool computes = is_arithmetic_or_test(instruction.opcode) ||
                                      reads_parameter(method, instruction) ||
                                      yields_constant(before, instruction.opcode);
                if (computes && is_kept(line) && std::ranges::binary_search(facts.ran, line)) return true;
                before = instruction.opcode;
            }
        }
    }
    return false;
}

}  // namespace fika::reduce
