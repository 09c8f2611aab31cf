#include "fika/report/exploration.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "fika/model/program/nesting.hpp"
#include "fika/report/call_sites.hpp"
#include "fika/report/names.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"

namespace fika::report {
namespace {

using symbolic::Exploration;
using symbolic::Gap;
using symbolic::Omission;
using symbolic::PathReport;

constexpr std::size_t paths_on_screen = 8;
constexpr std::size_t gaps_on_screen = 6;
constexpr std::size_t widest_condition = 220;

struct GapWords {
    std::string_view key;
    std::string_view meaning;
};

GapWords words_for_gap(Gap::Kind kind) {
    constexpr std::array<GapWords, 15> words{{
        {"time", "the time was up (--time-limit)"},
        {"depth", "calls went too deep (--bound depth)"},
        {"loop", "a loop could go on (--bound loop)"},
        {"steps", "a path ran too long (--bound steps)"},
        {"length", "an array or string would be too long (--bound length)"},
        {"objects", "objects would nest too deep (--bound objects)"},
        {"memory", "the memory was used up (--bound memory)"},
        {"query", "the solver gave up (--bound query)"},
        {"idle", "the latest paths covered nothing new (--bound idle)"},
        {"stopped", "what was asked for had been found"},
        {"unsupported", "unsupported"},
        {"approximation", "approximate"},
        {"open-hierarchy", "other classes may differ"},
        {"object-state", "objects may be in other states"},
        {"static-state", "other code may change static state"},
    }};
    return words.at(static_cast<std::size_t>(kind));
}

std::string_view word_for_error(symbolic::Error error) {
    constexpr std::array<std::string_view, 7> words{"null-dereference",  "bad-index",     "division-by-zero",
                                                    "bad-cast",          "negative-size", "failed-assert",
                                                    "uncaught-exception"};
    return words.at(static_cast<std::size_t>(error));
}

std::string_view word_for_end(PathReport::End end) {
    constexpr std::array<std::string_view, 4> words{"returns", "throws", "exits", "arrives"};
    return words.at(static_cast<std::size_t>(end));
}

std::optional<std::string> result_text(const sequence::Value& value) {
    switch (value.kind) {
        case sequence::Value::Kind::null: return "null";
        case sequence::Value::Kind::primitive: return junit::primitive_text(value.type, value.bits);
        case sequence::Value::Kind::string: return junit::string_text(value.text);
        case sequence::Value::Kind::enum_constant: return value.text;
        default: return std::nullopt;
    }
}

std::optional<std::string> unless_empty(const std::string& text) {
    if (text.empty()) return std::nullopt;
    return text;
}

std::size_t covered_branches(const Exploration& exploration) {
    std::set<std::uint32_t> covered;
    for (const PathReport& path : exploration.paths) {
        if (path.is_confirmed) covered.insert(path.branches.begin(), path.branches.end());
    }
    return covered.size();
}

/// The first path to each exception at each place.
std::vector<std::size_t> findings_of(const Exploration& exploration) {
    std::vector<std::size_t> firsts;
    std::set<std::pair<std::string_view, program::CodeLocation>> seen;
    for (std::size_t at = 0; at < exploration.paths.size(); ++at) {
        const PathReport& path = exploration.paths[at];
        if (path.is_finding() && seen.emplace(path.exception, path.thrown_at).second) firsts.push_back(at);
    }
    return firsts;
}

void write_place(JsonWriter& json, const program::Program& program, program::CodeLocation at) {
    json.key("at");
    if (!at.method) return void(json.null());
    const program::Method& method = program[at.method];
    json.begin_object().key("method").string(signature(program, method));
    json.key("file").string(method.owner->source_path());
    json.key("line").optional(method.line_table().line_at(at.offset)).end_object();
}

void write_explored_path(JsonWriter& json, const program::Program& program, const PathReport& path) {
    json.begin_object();
    json.key("end").string(word_for_end(path.end));
    if (const std::optional<std::string> result = result_text(path.result)) json.key("result").string(*result);
    if (path.end == PathReport::End::throws) {
        json.key("error").string(word_for_error(path.error));
        json.key("exception").string(dotted_name(program, path.exception));
        write_place(json, program, path.thrown_at);
    }
    if (path.reaches_goal) json.key("reachesSite").boolean(true);
    json.key("conditions").strings(path.conditions);
    json.key("inputs").begin_array();
    for (const PathReport::Input& input : path.inputs) {
        json.begin_object().key("name").string(input.name).key("value").string(input.value).end_object();
    }
    json.end_array();
    json.key("approximation").optional(unless_empty(path.approximation));
    json.key("confirmed").boolean(path.is_confirmed);
    json.key("problem").optional(unless_empty(path.problem));
    json.key("test").optional(unless_empty(path.test));
    json.end_object();
}

void write_exploration(JsonWriter& json, const program::Program& program, const Exploration& exploration) {
    json.begin_object();
    json.key("method").string(signature(program, *exploration.method));
    json.key("complete").boolean(exploration.is_complete());
    json.key("pathCount").number(exploration.path_count);
    json.key("branches").number(exploration.branch_count);
    json.key("coveredBranches").number(covered_branches(exploration));
    json.key("findings").begin_array();
    for (const std::size_t index : findings_of(exploration)) json.number(index);
    json.end_array();
    json.key("paths").begin_array();
    for (const PathReport& path : exploration.paths) write_explored_path(json, program, path);
    json.end_array();
    json.key("gaps").begin_array();
    for (const Omission& omission : exploration.omissions) {
        json.begin_object().key("kind").string(words_for_gap(omission.gap.kind).key);
        json.key("detail").optional(unless_empty(omission.gap.detail));
        write_place(json, program, omission.at);
        json.key("count").number(omission.count).end_object();
    }
    json.end_array();
    json.end_object();
}

class ExplorationPage {
public:
    ExplorationPage(const program::Program& program, const Style& style, bool in_full)
        : program_(program), style_(style), in_full_(in_full) {}

    void add(const Exploration& exploration, bool has_goal) {
        const std::vector<PathReport>& paths = exploration.paths;
        const std::vector<std::size_t> findings = findings_of(exploration);
        const auto confirmed = static_cast<std::size_t>(std::ranges::count_if(paths, &PathReport::is_confirmed));
        text += style_.bold(printable(signature(program_, *exploration.method))) + '\n';
        text +=
            fmt::format("  {}, {}. {} of {} confirmed on the JVM, covering {} of {}. {}.\n",
                        counted(exploration.path_count, "path"),
                        exploration.is_complete() ? style_.green("complete") : style_.yellow("incomplete"), confirmed,
                        counted(paths.size(), "witness", "witnesses"), covered_branches(exploration),
                        counted(exploration.branch_count, "branch", "branches"), counted(findings.size(), "finding"));
        if (has_goal) add_arrival(exploration);
        for (const std::size_t at : findings) add_path(paths[at], at);
        std::size_t others = 0;
        for (std::size_t at = 0; at < paths.size(); ++at) {
            const bool is_shown = std::ranges::count(findings, at) > 0 || (has_goal && paths[at].reaches_goal);
            if (!is_shown && (++others <= (has_goal ? 0 : paths_on_screen) || in_full_)) add_path(paths[at], at);
        }
        if (const std::size_t shown = has_goal ? 0 : paths_on_screen; others > shown && !in_full_) {
            text += style_.faint(fmt::format("\n  {}: see --verbose\n", counted(others - shown, "more path")));
        }
        add_gaps(exploration.omissions);
        text += '\n';
    }

    std::string text;

private:
    [[nodiscard]] std::string place(program::CodeLocation at) const {
        if (!at.method) return {};
        const program::Method& method = program_[at.method];
        const std::optional<classfile::Line> line = method.line_table().line_at(at.offset);
        return printable(fmt::format(" at {}{}", after_last(method.owner->source_path(), '/'),
                                     line ? fmt::format(":{}", *line) : ""));
    }

    void add_line(std::string_view label, std::string content) {
        if (content.empty()) return;
        if (content.size() > widest_condition && !in_full_)
            content = content.substr(0, content.rfind(' ', widest_condition)) + " ...";
        text += fmt::format("      {} {}\n", style_.faint(label), printable(content));
    }

    void add_arrival(const Exploration& exploration) {
        const auto first = std::ranges::find_if(exploration.paths, &PathReport::reaches_goal);
        if (first == exploration.paths.end()) {
            text += exploration.is_complete() ? "  No input reaches the site.\n"
                                              : "  No path that was tried reaches the site.\n";
            return;
        }
        text += first->is_confirmed ? "  The site is reached.\n"
                                    : "  The site seems reachable, but the JVM did not confirm that.\n";
        if (!first->is_finding()) add_path(*first, first - exploration.paths.begin());
    }

    void add_path(const PathReport& path, std::size_t index) {
        std::string head(word_for_end(path.end));
        if (const std::optional<std::string> result = result_text(path.result)) head += ' ' + *result;
        if (path.end == PathReport::End::throws) {
            head = fmt::format("{}{}: {}", replaced(word_for_error(path.error), '-', ' '), place(path.thrown_at),
                               printable(after_last(dotted_name(program_, path.exception), '.')));
        }
        text += fmt::format("\n  {:>2}. {}{}\n", index + 1, path.is_finding() ? style_.red(head) : head,
                            path.is_confirmed ? "" : style_.yellow(" (unconfirmed)"));
        std::string conditions;
        for (const std::string& condition : path.conditions)
            conditions += (conditions.empty() ? "" : " && ") + condition;
        std::string inputs;
        for (const PathReport::Input& input : path.inputs)
            inputs += fmt::format("{}{} = {}", inputs.empty() ? "" : ", ", input.name, input.value);
        add_line("when", conditions);
        add_line("with", inputs);
        add_line("note", path.approximation.empty() ? "" : "approximate: " + path.approximation);
        add_line("but ", path.problem);
    }

    void add_gaps(const std::vector<Omission>& omissions) {
        std::vector<std::pair<std::string, std::size_t>> lines;
        for (const Omission& omission : omissions) {
            const std::string& detail = omission.gap.detail;
            std::string line = fmt::format("{}{}{}", words_for_gap(omission.gap.kind).meaning,
                                           detail.empty() ? "" : ": ", printable(detail));
            // One reason at several places is said once.
            if (!in_full_ && !lines.empty() && lines.back().first.starts_with(line)) {
                lines.back().second += omission.count;
            } else {
                lines.emplace_back(line + place(omission.at), omission.count);
            }
        }
        if (!lines.empty()) text += "\n  Not explored:\n";
        for (std::size_t at = 0; at < lines.size() && (in_full_ || at < gaps_on_screen); ++at) {
            text += fmt::format("    {} {}\n", lines[at].first,
                                style_.faint(fmt::format("({})", counted(lines[at].second, "time"))));
        }
        if (!in_full_ && lines.size() > gaps_on_screen)
            text += style_.faint(fmt::format("    and {} more\n", lines.size() - gaps_on_screen));
    }

    const program::Program& program_;
    const Style& style_;
    bool in_full_;
};

}  // namespace

std::string exploration_json(const program::Program& program, std::span<const Exploration> explorations,
                             std::span<const Diagnostic> diagnostics) {
    std::string text;
    JsonWriter json(text);
    json.begin_object();
    json.key("schemaVersion").number(1);
    json.key("methods").begin_array();
    for (const Exploration& exploration : explorations) write_exploration(json, program, exploration);
    json.end_array();
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

std::string exploration_text(const program::Program& program, std::span<const Exploration> explorations,
                             const std::optional<symbolic::Goal>& goal, const Style& style, bool in_full) {
    ExplorationPage page(program, style, in_full);
    for (const Exploration& exploration : explorations) page.add(exploration, goal.has_value());
    return std::move(page.text);
}

}  // namespace fika::report
