#include "report_trace.hpp"

#include <algorithm>

#include "probes.hpp"

namespace fika::coverage {
namespace {

Finding peek_at(const program::CodeLocation& location, std::span<const std::unique_ptr<Reader>> readers) {
    Finding finding = findings::class_not_in_report;
    for (const auto& reader : readers) finding = stronger(finding, reader->peek(location));
    return finding;
}

/// Whether a line has no other choice than the two of this jump.
bool is_only_jump_of_line(const dataflow::Body& body, dataflow::Index jump, const classfile::LineTable& lines) {
    for (dataflow::Index index = 0; index < body.size(); ++index) {
        const classfile::Opcode opcode = body[index].opcode;
        const bool chooses = is_switch(opcode) || (index != jump && is_jump(opcode) && falls_through(opcode));
        if (chooses && lines.line_at(body[index].offset) == lines.line_at(body[jump].offset)) return false;
    }
    return true;
}

/// Whether an instruction after the jump ran that nothing else can have led to.
bool has_proven_branch(const dataflow::Body& body, dataflow::Index jump, const MethodTrace& trace) {
    std::vector<dataflow::Index> targets;
    body.for_each_successor(jump, [&](dataflow::Index next) {
        if (trace[body[next].offset] == Trace::proven) targets.push_back(next);
    });
    for (dataflow::Index other = 0; other < body.size(); ++other) {
        if (other != jump && trace[body[other].offset] >= Trace::proven)
            body.for_each_successor(other, [&](dataflow::Index next) { std::erase(targets, next); });
    }
    return !targets.empty();
}

/// An instance method needs an object, of which a constructor would show.
bool lacks_object(const program::Method& method, std::span<const std::unique_ptr<Reader>> readers) {
    if (method.access().is_static() || method.info->is_constructor() || method.owner->access().is_interface())
        return false;
    return std::ranges::all_of(method.owner->methods(), [&](const program::Method& other) {
        return !other.info->is_constructor() || peek_at({other.id, 0}, readers).rank == Rank::missed;
    });
}

/// A report counts a branch whose probe fired, also if the code after it then threw.
void add_begun(MethodTrace& trace, const program::Method& method, const dataflow::Body& body,
               std::span<const Branches> branches) {
    const ProbeForest forest = place_probes(body);
    const auto at = [&](dataflow::Index index) -> Trace& { return trace.at[body[index].offset]; };
    for (std::size_t probe = 0; probe < forest.probes.size(); ++probe) {
        const dataflow::Index from = forest.probes[probe];
        const dataflow::Index to = forest.next[probe];
        if (to == ProbeForest::root || at(to) != Trace::none || at(from) < Trace::proven) continue;
        bool is_dead_end = true;
        body.for_each_successor(from, [&](dataflow::Index next) { is_dead_end &= at(next) < Trace::proven; });
        if (at(from) == Trace::proven && (is_dead_end || branches[from] == Branches::all_taken)) {
            at(to) = Trace::begun;
        } else if (branches[from] != Branches::some_missed || !has_proven_branch(body, from, trace) ||
                   !is_only_jump_of_line(body, from, method.line_table())) {
            trace.shows_probes = false;
        }
    }
}

}  // namespace

MethodTrace trace_by_reports(const program::Method& method, std::vector<Trace> by_probes,
                             std::span<const std::unique_ptr<Reader>> readers) {
    MethodTrace trace{.at = std::move(by_probes), .is_measured = true, .shows_probes = true};
    if (peek_at({method.id, 0}, readers).rank <= Rank::missed) {
        trace.may_be_entered = !trace.at.empty() || !lacks_object(method, readers);
        return trace;
    }
    const dataflow::Body body(method.owner->file(), *method.info);
    trace.at.resize(method.code().bytecode.size());
    std::vector<Branches> branches(body.size());
    for (dataflow::Index index = 0; index < body.size(); ++index) {
        const Finding finding = peek_at({method.id, body[index].offset}, readers);
        Trace& known = trace.at[body[index].offset];
        if (finding.rank > Rank::missed && known != Trace::proven)
            known = finding.rank == Rank::ran ? Trace::proven : Trace::unknown;
        branches[index] = finding.branches;
    }
    if (!has_subroutines(body)) add_begun(trace, method, body, branches);
    return trace;
}

}  // namespace fika::coverage
