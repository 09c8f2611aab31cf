#include "fika/model/dataflow/interpreter.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::dataflow {

std::vector<classfile::Offset> block_starts(const classfile::Code& code) {
    std::vector<classfile::Offset> starts{0};
    for (const classfile::Instruction& instruction : code.instructions()) {
        for (const classfile::Offset target : jump_targets(code.bytecode, instruction)) starts.push_back(target);
    }
    for (const classfile::Handler& handler : code.handlers()) starts.push_back(handler.target);
    sort_unique(starts);
    return starts;
}

std::vector<classfile::Offset> detail::jump_successors(const classfile::Code& code,
                                                       const classfile::Instruction& instruction) {
    if (instruction.opcode != classfile::Opcode::ret) return jump_targets(code.bytecode, instruction);
    std::vector<classfile::Offset> returns;
    for (const classfile::Instruction& call : code.instructions()) {
        if (call.opcode == classfile::Opcode::jsr) returns.push_back(call.next);
    }
    return returns;
}

}  // namespace fika::dataflow
