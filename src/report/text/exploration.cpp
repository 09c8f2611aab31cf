#include <algorithm>

#include <fmt/core.h>

#include "fika/model/program/nesting.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using explore::ExploredMethod;
using symbolic::Omission;
using symbolic::PathReport;

constexpr std::size_t paths_on_screen = 8;
constexpr std::size_t gaps_on_screen = 6;
constexpr std::size_t widest_condition = 220;

class ExplorationPage {
public:
    ExplorationPage(const program::Program& program, const Style& style, bool in_full)
        : program_(program), style_(style), in_full_(in_full) {}

    std::string of(const ExploredMethod& exploration, bool has_goal) && {
        const std::vector<PathReport>& paths = exploration.paths;
        const std::vector<std::size_t>& findings = exploration.findings;
        text_ += style_.bold(printable(signature(program_, *exploration.method))) + '\n';
        text_ += fmt::format("  {}, {}. {} of {} confirmed on the JVM, covering {} of {}. {}.\n",
                             counted(exploration.path_count, "path"),
                             exploration.is_complete() ? style_.green("complete") : style_.yellow("incomplete"),
                             exploration.confirmed_paths, counted(paths.size(), "witness", "witnesses"),
                             exploration.covered_branches, counted(exploration.branch_count, "branch", "branches"),
                             counted(findings.size(), "finding"));
        if (has_goal) add_arrival(exploration);
        for (const std::size_t at : findings) add_path(paths[at], at);
        std::size_t others = 0;
        for (std::size_t at = 0; at < paths.size(); ++at) {
            const bool is_shown = std::ranges::count(findings, at) > 0 || (has_goal && paths[at].reaches_goal);
            if (!is_shown && (++others <= (has_goal ? 0 : paths_on_screen) || in_full_)) add_path(paths[at], at);
        }
        if (const std::size_t shown = has_goal ? 0 : paths_on_screen; others > shown && !in_full_) {
            text_ += style_.faint(fmt::format("\n  {}: see --verbose\n", counted(others - shown, "more path")));
        }
        add_gaps(exploration.omissions);
        return text_ + '\n';
    }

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
        text_ += fmt::format("      {} {}\n", style_.faint(label), printable(content));
    }

    void add_arrival(const ExploredMethod& exploration) {
        const auto first = std::ranges::find_if(exploration.paths, &PathReport::reaches_goal);
        if (first == exploration.paths.end()) {
            text_ += exploration.is_complete() ? "  No input reaches the site.\n"
                                               : "  No path that was tried reaches the site.\n";
            return;
        }
        text_ += first->is_confirmed ? "  The site is reached.\n"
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
        text_ += fmt::format("\n  {:>2}. {}{}\n", index + 1, path.is_finding() ? style_.red(head) : head,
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
        if (!lines.empty()) text_ += "\n  Not explored:\n";
        for (std::size_t at = 0; at < lines.size() && (in_full_ || at < gaps_on_screen); ++at) {
            text_ += fmt::format("    {} {}\n", lines[at].first,
                                 style_.faint(fmt::format("({})", counted(lines[at].second, "time"))));
        }
        if (!in_full_ && lines.size() > gaps_on_screen)
            text_ += style_.faint(fmt::format("    and {} more\n", lines.size() - gaps_on_screen));
    }

    const program::Program& program_;
    const Style& style_;
    bool in_full_;
    std::string text_;
};

}  // namespace

std::string exploration_text(const program::Program& program, const explore::Result& result, const Style& style,
                             bool in_full) {
    std::string text;
    for (const ExploredMethod& exploration : result.methods) {
        text +=
            ExplorationPage(program.from(*exploration.method->owner), style, in_full).of(exploration, result.has_goal);
    }
    return text;
}

}  // namespace fika::report
