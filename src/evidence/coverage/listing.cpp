#include "listing.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace fika::coverage {
namespace {

bool has_line(const program::Method& method, classfile::Line line) {
    const classfile::LineTable table = method.line_table();
    return std::ranges::any_of(table.entries(), [&](const auto& entry) { return entry.line == line; });
}

/// Narrows overloads that HTML spells alike. JaCoCo lists a bridge only if it lists the method behind it.
std::vector<const program::Method*> candidates_for(const MeasuredMethod& row) {
    std::vector<const program::Method*> candidates = row.candidates;
    if (candidates.size() > 1 && row.first_line) {
        std::erase_if(candidates, [&](const program::Method* method) { return !has_line(*method, *row.first_line); });
    }
    const auto is_bridge = [](const program::Method* method) {
        return method->access().is_bridge() && method->access().is_synthetic();
    };
    if (!std::ranges::all_of(candidates, is_bridge)) std::erase_if(candidates, is_bridge);
    return candidates;
}

}  // namespace

std::vector<ListedMethod> match_methods(const MeasuredClass& measured, const ClassTraits& traits) {
    const std::span<const program::Method> methods = measured.type->methods();
    std::vector<const MeasuredMethod*> row_of(methods.size());
    const auto is_optional = [&](const program::Method& method) {
        return method.code().bytecode.empty() || may_be_left_out(traits, measured.type->file(), *method.info);
    };
    // A report that was stripped of its methods leaves them all in question.
    std::vector<bool> unclear(methods.size(), measured.methods.empty() && !std::ranges::all_of(methods, is_optional));
    for (const MeasuredMethod& row : measured.methods) {
        const std::vector<const program::Method*> candidates = candidates_for(row);
        if (candidates.empty()) throw Mismatch(fmt::format("only the report has the method {}", row.name));
        for (const program::Method* candidate : candidates) {
            const auto position = static_cast<std::size_t>(candidate - methods.data());
            if (candidates.size() > 1 || row_of[position] != nullptr) unclear[position] = true;
            row_of[position] = &row;
        }
    }

    std::vector<ListedMethod> listed;
    for (std::size_t position = 0; position < methods.size(); ++position) {
        const program::Method& method = methods[position];
        if (method.code().bytecode.empty()) continue;
        if (unclear[position]) {
            listed.push_back({.method = &method, .surely_listed = !is_optional(method)});
        } else if (const MeasuredMethod* row = row_of[position]) {
            listed.push_back({&method, row->first_line, row->tally});
        } else if (!is_optional(method)) {
            throw Mismatch(fmt::format("the report lacks the method {}", method.name()));
        }
    }
    return listed;
}

}  // namespace fika::coverage
