#include <algorithm>

#include "fika/model/dataflow/interpreter.hpp"
#include "fika/support/base/strings.hpp"
#include "instrument.hpp"

namespace fika::worker {
namespace {

using classfile::Instruction;
using classfile::Offset;
using classfile::Opcode;

bool is_conditional(Opcode opcode) { return is_jump(opcode) && opcode != Opcode::goto_ && opcode != Opcode::jsr; }

/// The default, then the other targets in order.
std::vector<Offset> ways_of_switch(std::string_view bytecode, const Instruction& instruction) {
    std::vector<Offset> ways = jump_targets(bytecode, instruction);
    sort_unique(ways);
    std::erase(ways, instruction.target());
    ways.insert(ways.begin(), instruction.target());
    return ways;
}

/// The start of a `finally` or `synchronized` handler catches its own exceptions. A probe there that overflowed the
/// stack would run again for ever.
bool catches_itself(const std::vector<classfile::Handler>& handlers, Offset offset) {
    return std::ranges::any_of(handlers, [&](const classfile::Handler& handler) {
        return handler.covers(handler.target) && handler.covers(offset) && offset >= handler.target;
    });
}

}  // namespace

std::vector<Probe> list_probes(const program::Method& method, const ProbePlan& plan) {
    const classfile::Code& code = method.code();
    if (code.bytecode.empty() || !(plan.methods || plan.methods_everywhere || plan.branches || plan.lines)) return {};
    const bool within = !plan.within || plan.within(method);
    const classfile::LineTable lines = method.line_table();
    std::vector<Probe> probes;
    const auto add = [&](Probe::Kind kind, Offset offset, Offset target) {
        probes.push_back({kind, {method.id, offset}, target, lines.line_at(offset).value_or(0)});
    };
    if (plan.methods_everywhere || (plan.methods && within)) add(Probe::Kind::method, 0, 0);
    if (!within || !(plan.branches || plan.lines)) return probes;

    std::vector<bool> starts(code.bytecode.size());
    for (const Offset start : dataflow::block_starts(code)) starts[start] = true;
    for (const classfile::LineTable::Entry& entry : lines.entries()) {
        if (entry.start < starts.size()) starts[entry.start] = true;
    }
    const std::vector<classfile::Handler> handlers = code.handlers();
    bool line_due = false;
    for (const Instruction& instruction : code.instructions()) {
        const Offset offset = instruction.offset;
        line_due = plan.lines && (line_due || starts[offset]);
        if (line_due && !catches_itself(handlers, offset)) {
            add(Probe::Kind::line, offset, 0);
            line_due = false;
        }
        if (plan.branches && is_conditional(instruction.opcode)) {
            for (const Offset way : {instruction.target(), instruction.next}) add(Probe::Kind::branch, offset, way);
        } else if (plan.branches && is_switch(instruction.opcode)) {
            for (const Offset way : ways_of_switch(code.bytecode, instruction)) add(Probe::Kind::branch, offset, way);
        }
    }
    return probes;
}

std::vector<Insertion> insertions_for(std::span<const Probe> probes, ProbeId first) {
    using Kind = Insertion::Kind;
    std::vector<Insertion> insertions;
    for (std::size_t at = 0; at < probes.size(); ++at) {
        const Probe& probe = probes[at];
        const bool is_branch = probe.kind == Probe::Kind::branch;
        if (is_branch && at > 0 && probes[at - 1].kind == probe.kind && probes[at - 1].at == probe.at) continue;
        const Kind otherwise = probe.kind == Probe::Kind::line ? Kind::line : Kind::method;
        insertions.push_back({is_branch ? Kind::branch : otherwise, probe.at.offset, ProbeId(first.index() + at)});
    }
    return insertions;
}

std::vector<std::int32_t> switch_keys_of(const program::Method& method, const Insertion& insertion) {
    const std::string_view bytecode = method.code().bytecode;
    const Instruction instruction = classfile::decode(bytecode, insertion.offset);
    if (insertion.kind != Insertion::Kind::branch || !is_switch(instruction.opcode)) return {};
    const auto by_default = static_cast<std::int32_t>(insertion.probe.index());
    const std::vector<Offset> ways = ways_of_switch(bytecode, instruction);
    std::vector<std::int32_t> table{by_default};
    for (const classfile::SwitchCase& one : switch_cases(bytecode, instruction)) {
        const auto way = static_cast<std::int32_t>(std::ranges::find(ways, one.target) - ways.begin());
        if (way > 0) table.insert(table.end(), {one.key, by_default + way});
    }
    return table;
}

}  // namespace fika::worker
