#include "site_copies.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/dataflow/copies.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reach {
namespace {

/// Empties `copy`.
void absorb(Site& site, Site& copy) {
    site.copies.insert(site.copies.end(), copy.copies.begin(), copy.copies.end());
    copy.copies.clear();
}

/// `finally` blocks and resources. `sites` are those of one method, by offset.
void merge_within(const program::Method& method, std::span<Site> sites) {
    if (sites.size() < 2 || method.code().handler_table.empty()) return;
    std::map<classfile::Offset, classfile::Offset> originals;
    for (const auto& group : dataflow::find_copies(method.owner->file(), *method.info)) {
        for (const classfile::Offset offset : group) originals[offset] = group.front();
    }
    std::map<std::tuple<classfile::Offset, classfile::MemberRef, std::uint16_t>, Site*> first_copies;
    for (Site& site : sites) {
        const auto original = originals.find(site.at().offset);
        if (original == originals.end()) continue;
        const auto [first, added] = first_copies.try_emplace({original->second, site.target, site.ordinal}, &site);
        if (!added) absorb(*first->second, site);
    }
}

/// Whether `write` stores a value that is computed from `read` of the same field, as in `Library.count++`.
bool is_update(const program::Method& method, classfile::Offset read, classfile::Offset write) {
    const std::string_view bytecode = method.code().bytecode;
    classfile::Instruction instruction = classfile::decode(bytecode, read);
    const classfile::Instruction store = classfile::decode(bytecode, write);
    if (instruction.opcode != classfile::Opcode::getstatic || store.opcode != classfile::Opcode::putstatic ||
        instruction.operand != store.operand) {
        return false;
    }
    for (unsigned depth = 0; instruction.offset < write; instruction = classfile::decode(bytecode, instruction.next)) {
        const auto [pops, pushes] = stack_effect(method.owner->file().pool, instruction);
        if (is_jump(instruction.opcode) || !falls_through(instruction.opcode) || pops > depth ||
            depth - pops + pushes == 0)
            return false;
        depth = depth - pops + pushes;
    }
    return true;
}

void merge_updates(const program::Method& method, std::span<Site> sites) {
    for (auto write = sites.begin(); write != sites.end(); ++write) {
        if (write->copies.empty() || write->kind != SiteKind::static_field) continue;
        if (classfile::decode(method.code().bytecode, write->at().offset).opcode != classfile::Opcode::putstatic)
            continue;
        for (auto read = write; read != sites.begin() && (--read)->line == write->line;) {
            if (read->copies.empty() || !is_update(method, read->at().offset, write->at().offset)) continue;
            absorb(*read, *write);
            break;
        }
    }
}

/// Field initialisers. Two constructors can share a line otherwise only where one of them begins on it.
void merge_across_constructors(const program::Program& program, std::vector<Site>& sites) {
    using Place = std::tuple<classfile::Line, classfile::MemberRef, SiteKind>;
    std::map<std::pair<program::MethodId, Place>, unsigned> repeats;
    std::map<std::pair<Place, unsigned>, Site*> first_copies;
    std::map<program::MethodId, std::optional<classfile::Line>> first_lines;
    for (Site& site : sites) {
        if (site.copies.empty() || !site.line || !program[site.caller()].info->is_constructor()) continue;
        const auto [first_line, unseen] = first_lines.try_emplace(site.caller());
        if (unseen) first_line->second = program[site.caller()].line_table().line_at(0);
        if (site.line == first_line->second) continue;

        const Place place{*site.line, site.target, site.kind};
        const auto [first, added] = first_copies.try_emplace({place, repeats[{site.caller(), place}]++}, &site);
        if (!added) absorb(*first->second, site);
    }
}

/// Whether the instructions are one lambda that was copied with a field initialiser or a `finally` block.
bool are_copies(const program::Program& program, std::span<const program::CodeLocation> makers) {
    const auto line_of = [&](program::CodeLocation at) { return program[at.method].line_table().line_at(at.offset); };
    const std::optional<classfile::Line> line = line_of(makers.front());
    for (std::size_t at = 1; at < makers.size(); ++at) {
        const program::Method& earlier = program[makers[at - 1].method];
        const program::Method& method = program[makers[at].method];
        const bool can_be_copied = &earlier == &method
                                       ? !method.code().handler_table.empty()
                                       : earlier.info->is_constructor() && method.info->is_constructor();
        if (!can_be_copied || !line || line_of(makers[at]) != line) return false;
    }
    return true;
}

}  // namespace

std::vector<MergedLambda> merged_lambdas(const callgraph::CallGraph& graph, program::MethodId body) {
    const program::Program& program = graph.program();
    // The bound is for damaged code, in which lambdas can make each other.
    for (std::size_t left = program[body].owner->methods().size(); left > 0; --left) {
        const auto makers = graph.makers(body);
        if (makers.empty()) break;
        if (makers.size() == 1 || are_copies(program, makers)) {
            body = makers.front().method;
            continue;
        }
        std::vector<MergedLambda> lambdas;
        for (const program::CodeLocation maker : makers) {
            const std::optional<classfile::Line> line = program[maker.method].line_table().line_at(maker.offset);
            for (const program::MethodId holder : graph.holders(maker.method)) lambdas.push_back({holder, line});
        }
        // javac keeps the body of the first.
        if (!lambdas.empty()) std::ranges::min_element(lambdas, {}, &MergedLambda::line)->line.reset();
        return lambdas;
    }
    return {};
}

void merge_copies(const program::Program& program, std::vector<Site>& sites) {
    for (auto first = sites.begin(); first != sites.end();) {
        const program::MethodId method = first->at().method;
        const auto last =
            std::find_if(first, sites.end(), [&](const Site& site) { return site.at().method != method; });
        merge_within(program[method], {first, last});
        merge_updates(program[method], {first, last});
        first = last;
    }
    merge_across_constructors(program, sites);
    std::erase_if(sites, [](const Site& site) { return site.copies.empty(); });
    for (Site& site : sites) sort_unique(site.copies);
}

}  // namespace fika::reach
