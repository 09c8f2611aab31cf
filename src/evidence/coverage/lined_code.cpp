#include "lined_code.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/input/classfile/source_map.hpp"
#include "fika/model/callgraph/compiler_made.hpp"
#include "fika/model/callgraph/default_arguments.hpp"
#include "fika/model/callgraph/reference.hpp"
#include "listing.hpp"
#include "probes.hpp"

namespace fika::coverage {
namespace {

using dataflow::Index;

/// The words of a name such as `TillKt$sort$1` or `send-LRDsOJo$default`.
void add_name_parts(std::string_view name, std::set<std::string_view>& parts) {
    for (const std::string_view part : split(name, '$')) parts.insert(part.substr(0, part.find('-')));
}

/// The private methods of a class that nothing but the making of a lambda names, each with the nodes that make it.
std::map<const program::Method*, std::vector<FlowNode>> find_makers(const std::vector<LinedCode::Method>& methods) {
    std::map<const program::Method*, std::vector<FlowNode>> makers;
    for (const LinedCode::Method& code : methods) {
        const program::Class& type = *code.method->owner;
        for (Index index = 0; index < code.body.size(); ++index) {
            const auto reference = callgraph::reference_of(type.file(), code.body[index]);
            if (!reference || reference->operation == callgraph::Operation::instantiate) continue;
            const classfile::MemberRef named = type.file().pool.member(reference->pool_index);
            const program::Method* body =
                named.owner == type.name() ? type.find_method({named.name, named.descriptor}) : nullptr;
            if (body == nullptr || !body->access().is_private() || !callgraph::is_lambda_body(*body)) continue;
            makers[body].push_back(reference->means == callgraph::Means::handle ? code.end_of(index)
                                                                                : Dominators::root);
        }
    }
    return makers;
}

}  // namespace

LinedCode::LinedCode(const Measurement& measurement) {
    for (const MeasuredClass& measured : measurement.classes) {
        const ClassTraits traits(measured.type->file());
        is_kotlin_ |= traits.kotlin;
        for (const program::Method& method : measured.type->methods()) {
            if (!method.code().bytecode.empty()) add_method(method, traits);
        }
        // IntelliJ renames some of Kotlin's methods.
        for (const MeasuredMethod& row : measured.methods) {
            if (row.candidates.empty() && !traits.kotlin)
                throw Mismatch(fmt::format("only the report has the method {}", row.name));
        }
    }
    if (is_kotlin_) mark_inlined_code(measurement);
    for (const MeasuredLine& measured : measurement.lines) {
        if (measured.number == 0) continue;
        const auto line = lines_.find(measured.number);
        if (line == lines_.end()) throw Mismatch(fmt::format("only the report has code on line {}", measured.number));
        line->second.measured = &measured;
        check_size(measured.number, line->second);
    }
    for (const Method& method : methods_) check_report_has_calls(method);
}

void LinedCode::add_method(const program::Method& method, const ClassTraits& traits) {
    Method code{&method, dataflow::Body(method.owner->file(), *method.info), node_count_};
    node_count_ += 2 * code.body.size();
    code.counting = classify_instructions(traits, code.body).instructions;
    code.may_be_left_out = method.access().is_bridge() || callgraph::is_forwarder(method) ||
                           callgraph::is_scaffolding(method) || contains(method.owner->name(), "$inlined$") ||
                           (!traits.kotlin && !callgraph::is_lambda_body(method) &&
                            may_be_left_out(traits, method.owner->file(), *method.info));
    methods_.push_back(std::move(code));
    add_lines(methods_.size() - 1);
}

void LinedCode::add_lines(std::size_t position) {
    Method& code = methods_[position];
    std::vector<bool> is_target(code.body.size());
    for (Index index = 0; index < code.body.size(); ++index)
        code.body.for_each_jump(index, [&](Index target) { is_target[target] = true; });
    for (const dataflow::TryRange& range : code.body.try_ranges()) is_target[range.handler] = true;

    const classfile::LineTable table = code.method->line_table();
    auto entry = table.entries().begin();
    classfile::Line number = 0;
    for (Index index = 0; index < code.body.size(); ++index) {
        const Spot spot{position, index};
        bool starts_here = false;
        // Lines that start at one instruction are all hit there, and it belongs to the last.
        for (; entry != table.entries().end() && entry->start <= code.body[index].offset; ++entry) {
            if (entry->line == 0) continue;
            CodeLine& line = lines_[number = entry->line];
            line.ways_in.push_back(spot);
            if (line.methods.empty() || line.methods.back() != position) line.methods.push_back(position);
            starts_here = true;
        }
        code.lines.push_back(number);
        if (number == 0) continue;
        CodeLine& line = lines_[number];
        ++line.size;
        if (starts_here) line.starts.push_back(spot);
        if (!starts_here && is_target[index]) line.ways_in.push_back(spot);
        const classfile::Opcode opcode = code.body[index].opcode;
        if (is_switch(opcode) || (is_jump(opcode) && falls_through(opcode))) line.choices.push_back(spot);
    }
}

void LinedCode::mark_inlined_code(const Measurement& measurement) {
    for (const classfile::Line line : measurement.lent_lines) lines_[line].is_copied = true;
    std::set<std::string_view> inline_functions{"inlined"};
    std::map<const program::Class*, classfile::SourceMap> maps;
    for (const MeasuredClass& measured : measurement.classes) {
        const ClassTraits traits(measured.type->file());
        for (const std::string_view name : traits.inline_functions)
            inline_functions.insert(name.substr(0, name.find_first_of("$-")));
        maps.emplace(measured.type, classfile::SourceMap(measured.type->file()));
    }
    const auto is_copied = [&](const program::Method& method) {
        std::set<std::string_view> parts;
        add_name_parts(method.name(), parts);
        add_name_parts(method.owner->name(), parts);
        return std::ranges::any_of(parts, [&](std::string_view part) { return inline_functions.contains(part); });
    };
    for (auto& [number, line] : lines_) {
        for (const std::size_t position : line.methods) {
            const program::Method& method = *methods_[position].method;
            const classfile::SourceMap& map = maps.at(method.owner);
            const auto origin = map.origin_of(number);
            line.is_invented |= origin && (origin->line != number || origin->file != map.files().front());
            line.is_copied |= line.is_invented || is_copied(method);
        }
    }
}

/// IntelliJ leaves out a `return`, and its early versions count each line as one.
void LinedCode::check_size(classfile::Line number, const CodeLine& line) const {
    const std::uint32_t reported = line.measured->instructions;
    if (is_kotlin_ || reported <= 1) return;
    const bool is_plain = line.ways_in.size() == 1 && line.choices.empty();
    if (reported > line.size || (is_plain && reported + 1 < line.size))
        throw Mismatch(fmt::format("line {} has another number of instructions", number));
}

/// Filters take out whole methods and what compilers add, but no call from a method that is otherwise there.
void LinedCode::check_report_has_calls(const Method& method) const {
    bool is_listed = false;
    classfile::Line lacking = 0;
    for (Index index = 0; index < method.body.size() && !method.may_be_left_out; ++index) {
        const CodeLine* line = line_of(method, index);
        if (line == nullptr || line->is_copied) continue;
        is_listed |= line->measured != nullptr && line->methods.size() == 1;
        if (line->measured == nullptr && is_method_call(method.body[index].opcode) &&
            method.counting[index] == Counting::counted && !fills_in_defaults(*line))
            lacking = method.lines[index];
    }
    if (is_listed && lacking != 0) throw Mismatch(fmt::format("the report lacks line {}", lacking));
}

bool LinedCode::fills_in_defaults(const CodeLine& line) const {
    return std::ranges::any_of(line.methods, [&](std::size_t position) {
        const program::Method& method = *methods_[position].method;
        return method.name().ends_with(callgraph::defaults_suffix) ||
               method.descriptor().ends_with("DefaultConstructorMarker;)V");
    });
}

const LinedCode::CodeLine* LinedCode::line_of(const Method& method, Index index) const {
    return method.lines[index] != 0 ? &lines_.at(method.lines[index]) : nullptr;
}

std::vector<FlowEdge> LinedCode::edges() const {
    const auto makers = find_makers(methods_);
    std::vector<FlowEdge> edges;
    for (const Method& code : methods_) {
        const auto made = makers.find(code.method);
        for (const FlowNode from : made != makers.end() ? made->second : std::vector{Dominators::root})
            edges.emplace_back(from, code.begin_of(0));
        const bool goes_anywhere = has_subroutines(code.body);
        for (Index index = 0; index < code.body.size(); ++index) {
            if (goes_anywhere) edges.emplace_back(Dominators::root, code.begin_of(index));
            edges.emplace_back(code.begin_of(index), code.end_of(index));
            code.body.for_each_successor(
                index, [&](Index next) { edges.emplace_back(code.end_of(index), code.begin_of(next)); });
        }
        for (const dataflow::TryRange& range : code.body.try_ranges()) {
            for (Index index = range.start; index < range.end; ++index)
                edges.emplace_back(code.begin_of(index), code.begin_of(range.handler));
        }
    }
    return edges;
}

/// IntelliJ drops a line that has only a compiler's code, along with its probes. A later method brings it back without
/// them.
bool LinedCode::is_watched(const CodeLine& line, Spot start) const {
    const Method& code = methods_[start.method];
    if (line.methods.size() == 1) return !contains(code.method->owner->name(), "$inlined$");
    if (code.may_be_left_out || (line.methods.size() > 2 && fills_in_defaults(line))) return false;
    for (Index index = start.index; index < code.body.size() && code.lines[index] == code.lines[start.index]; ++index) {
        const classfile::Opcode opcode = code.body[index].opcode;
        const bool is_written = is_kotlin_ || code.counting[index] <= Counting::merged;
        if (is_written && (is_method_call(opcode) || opcode == classfile::Opcode::invokedynamic)) return true;
    }
    return false;
}

}  // namespace fika::coverage
