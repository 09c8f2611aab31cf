#include "probe_code.hpp"

#include <algorithm>
#include <array>

#include "fika/support/base/strings.hpp"

namespace fika::worker {
namespace {

using classfile::Instruction;
using classfile::Offset;
using classfile::Opcode;

constexpr std::string_view probes_class = "fika/worker/Probes";
constexpr std::string_view guards_class = "fika/worker/Guards";

bool is_conditional(Opcode opcode) { return is_jump(opcode) && opcode != Opcode::goto_ && opcode != Opcode::jsr; }

std::int32_t steps_from(Opcode first, Opcode opcode) { return static_cast<int>(opcode) - static_cast<int>(first); }

/// For each offset, whether a jump or an exception leads there.
std::vector<bool> find_labels(const classfile::Code& code) {
    std::vector<bool> labels(code.bytecode.size());
    for (const Instruction& instruction : code.instructions()) {
        for (const Offset target : jump_targets(code.bytecode, instruction)) labels[target] = true;
    }
    for (const classfile::Handler& handler : code.handlers()) labels[handler.target] = true;
    return labels;
}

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

/// The worker's number for what a method that takes two objects and returns a boolean asks of strings, or -1.
std::int32_t text_relation(const classfile::MemberRef& method) {
    if (method.name == "equals" && method.descriptor == "(Ljava/lang/Object;)Z") return 0;
    if (method.descriptor == "(Ljava/lang/Object;Ljava/lang/Object;)Z")
        return method.owner == "java/util/Objects" || method.owner == "kotlin/jvm/internal/Intrinsics" ? 0 : -1;
    constexpr std::array<std::string_view, 5> names{"contentEquals", "equalsIgnoreCase", "startsWith", "endsWith",
                                                    "contains"};
    const auto* name = std::ranges::find(names, method.name);
    if (method.owner != "java/lang/String" || name == names.end() || !method.descriptor.ends_with(";)Z")) return -1;
    return static_cast<std::int32_t>(name - names.begin());
}

/// Shows the worker the operands of each branch, just before the JVM decides it.
class BranchProber {
public:
    BranchProber(ClassEditor& editor, const classfile::MethodInfo& method, CodeEdits& edits)
        : editor_(editor),
          code_(method.code),
          edits_(edits),
          instructions_(code_.instructions().to_vector()),
          labels_(find_labels(code_)) {}

    void add(Offset offset, std::int32_t probe) {
        const auto branch = std::ranges::lower_bound(instructions_, offset, {}, &Instruction::offset);
        const Opcode opcode = branch->opcode;
        if (is_between(opcode, Opcode::ifeq, Opcode::ifle) && branch != instructions_.begin() && !labels_[offset]) {
            const std::int32_t condition = steps_from(Opcode::ifeq, opcode);
            if (watch_numbers(branch[-1], condition, probe) || watch_texts(branch[-1], condition, probe)) return;
        }
        Assembler code = editor_.assemble(edits_.at[offset].before);
        if (is_switch(opcode)) {
            code.op(Opcode::dup).push(probe).call_static({probes_class, "cases", "(II)V"});
            return;
        }
        const bool of_ints = opcode <= Opcode::if_icmple;
        if (is_between(opcode, Opcode::if_icmpeq, Opcode::if_acmpne)) {
            code.op(Opcode::dup2).push(steps_from(of_ints ? Opcode::if_icmpeq : Opcode::if_acmpeq, opcode));
        } else {
            code.op(Opcode::dup).op(of_ints ? Opcode::iconst_0 : Opcode::aconst_null);
            code.push(steps_from(of_ints ? Opcode::ifeq : Opcode::ifnull, opcode));
        }
        code.push(probe).call_static({probes_class, of_ints ? "ints" : "references",
                                      of_ints ? "(IIII)V" : "(Ljava/lang/Object;Ljava/lang/Object;II)V"});
    }

private:
    /// A branch on longs or floats sees only the sign of their comparison, so the probe takes the place of that.
    bool watch_numbers(const Instruction& comparison, std::int32_t condition, std::int32_t probe) {
        const Opcode opcode = comparison.opcode;
        if (!is_between(opcode, Opcode::lcmp, Opcode::dcmpg)) return false;
        Assembler code = editor_.assemble(edits_.at[comparison.offset].replacement);
        if (opcode != Opcode::lcmp) code.push(opcode == Opcode::fcmpl || opcode == Opcode::dcmpl ? -1 : 1);
        code.push(condition).push(probe);
        code.call_static(opcode == Opcode::lcmp    ? classfile::MemberRef{probes_class, "longs", "(JJII)I"}
                         : opcode <= Opcode::fcmpg ? classfile::MemberRef{probes_class, "floats", "(FFIII)I"}
                                                   : classfile::MemberRef{probes_class, "doubles", "(DDIII)I"});
        return true;
    }

    bool watch_texts(const Instruction& call, std::int32_t condition, std::int32_t probe) {
        if (!is_method_call(call.opcode)) return false;
        const classfile::ConstantPool& pool = editor_.file().pool;
        const std::int32_t relation = text_relation(pool.member(call.pool_index()));
        if (relation < 0 || stack_effect(pool, call).pops != 2) return false;

        // Above the slot that a site's probe would use for the one argument.
        constexpr classfile::Type object{"Ljava/lang/Object;"};
        const unsigned left = code_.max_locals + 1;
        edits_.extra_locals = std::max(edits_.extra_locals, 3U);
        CodeEdits::Edit& edit = edits_.at[call.offset];
        editor_.assemble(edit.before).op(Opcode::dup2).store(object, left + 1).store(object, left);
        Assembler after = editor_.assemble(edit.after);
        after.op(Opcode::dup).load(object, left).load(object, left + 1).push(relation).push(condition).push(probe);
        after.call_static({probes_class, "texts", "(ILjava/lang/Object;Ljava/lang/Object;III)V"});
        return true;
    }

    ClassEditor& editor_;
    const classfile::Code& code_;
    CodeEdits& edits_;
    std::vector<Instruction> instructions_;
    std::vector<bool> labels_;
};

bool starts_branch(std::span<const Probe> probes, std::size_t at) {
    return probes[at].kind == Probe::Kind::branch &&
           (at == 0 || probes[at - 1].kind != Probe::Kind::branch || probes[at - 1].at != probes[at].at);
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

    std::vector<bool> starts = find_labels(code);
    starts[0] = true;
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

void add_probes(ClassEditor& editor, const classfile::MethodInfo& method, std::span<const Probe> probes, ProbeId first,
                CodeEdits& edits) {
    std::optional<BranchProber> branches;
    for (std::size_t at = 0; at < probes.size(); ++at) {
        const Probe& probe = probes[at];
        const auto number = static_cast<std::int32_t>(first.index() + at);
        if (probe.kind != Probe::Kind::branch) {
            Writer& place = probe.kind == Probe::Kind::method ? edits.prologue : edits.at[probe.at.offset].before;
            editor.assemble(place).push(number).call_static({probes_class, "hit", "(I)V"});
        } else if (starts_branch(probes, at)) {
            if (!branches) branches.emplace(editor, method, edits);
            branches->add(probe.at.offset, number);
        }
    }
}

std::vector<std::vector<std::int32_t>> switch_keys_of(const classfile::MethodInfo& method,
                                                      std::span<const Probe> probes, ProbeId first) {
    const std::string_view bytecode = method.code.bytecode;
    std::vector<std::vector<std::int32_t>> tables;
    for (std::size_t at = 0; at < probes.size(); ++at) {
        if (!starts_branch(probes, at)) continue;
        const Instruction instruction = classfile::decode(bytecode, probes[at].at.offset);
        if (!is_switch(instruction.opcode)) continue;
        const auto by_default = static_cast<std::int32_t>(first.index() + at);
        const std::vector<Offset> ways = ways_of_switch(bytecode, instruction);
        std::vector<std::int32_t>& table = tables.emplace_back(1, by_default);
        for (const classfile::SwitchCase& one : switch_cases(bytecode, instruction)) {
            const auto way = static_cast<std::int32_t>(std::ranges::find(ways, one.target) - ways.begin());
            if (way > 0) table.insert(table.end(), {one.key, by_default + way});
        }
    }
    return tables;
}

void add_guards(ClassEditor& editor, const classfile::MethodInfo& method, CodeEdits& edits) {
    const classfile::MemberRef check{guards_class, "check", "()V"};
    bool calls = false;
    for (const Instruction& instruction : method.code.instructions()) {
        const auto leads_back = [&](Offset target) { return target <= instruction.offset; };
        if (std::ranges::any_of(jump_targets(method.code.bytecode, instruction), leads_back))
            editor.assemble(edits.at[instruction.offset].before).call_static(check);
        if (!is_method_call(instruction.opcode)) continue;
        calls = true;
        const classfile::MemberRef callee = editor.file().pool.member(instruction.pool_index());
        const bool of_runtime = callee.owner == "java/lang/Runtime";
        if ((of_runtime || callee.owner == "java/lang/System") && (callee.name == "exit" || callee.name == "halt")) {
            editor.assemble(edits.at[instruction.offset].replacement)
                .call_static({guards_class, "exit", of_runtime ? "(Ljava/lang/Runtime;I)V" : "(I)V"});
        }
    }
    // Only a method that calls another can recurse.
    if (calls) editor.assemble(edits.prologue).call_static(check);
}

}  // namespace fika::worker
