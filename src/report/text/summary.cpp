#include "fika/report/text/summary.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/report/display/gates.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

constexpr std::size_t shown_groups = 10;
constexpr std::size_t shown_targets = 3;

std::string notes_table(std::span<const Note> notes, std::string_view indent) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(notes.size());
    for (const Note& note : notes) rows.push_back({printable(note.subject), printable(note.text)});
    return format_table(rows, "<<", indent);
}

std::string totals_line(const findings::Overview& overview, const Style& style) {
    const reach::Tally& total = overview.total();
    if (total.total() == 0) {
        return style.bold(overview.basis().exclusion != nullptr ? "All calls into dependencies are excluded"
                          : overview.basis().is_of_a_change     ? "The change affects no call into a dependency"
                                                                : "No calls into dependencies") +
               '\n';
    }
    const std::string calls = style.bold(counted(total.total(), "call") + " into dependencies");
    if (!overview.basis().has_coverage) return calls + ", and no coverage data to judge by\n";
    return fmt::format("{}: {} ({}), {}, {}\n", calls, style.green(with_commas(total.covered) + " covered"),
                       percentage(total.covered, total.total()), style.red(with_commas(total.uncovered) + " uncovered"),
                       style.yellow(with_commas(total.unknown) + " unknown"));
}

std::string ranking_table(const char* subject, const findings::Ranking& ranking, std::string_view unnamed,
                          bool has_coverage, const Style& style) {
    std::vector<std::vector<std::string>> rows{{subject, "Calls", "Covered", "Uncovered", "Unknown"}};
    for (std::string& heading : rows[0]) heading = style.faint(heading);
    const auto add_row = [&](std::string name, const reach::Tally& sites) {
        rows.push_back({std::move(name), with_commas(sites.total()), with_commas(sites.covered),
                        with_commas(sites.uncovered), with_commas(sites.unknown)});
    };
    for (const auto& [name, sites] : ranking.shown) add_row(printable(name ? *name : unnamed), sites);
    if (ranking.left_out > 0) add_row(fmt::format("{} others", ranking.left_out), ranking.rest);
    if (!has_coverage) {
        for (std::vector<std::string>& row : rows) row.resize(2);
    }
    return format_table(rows, "<>>>>", "  ");
}

/// Where its file is not found, `core: com/foo/Bar.java:12`, with the module only if there are several.
std::string place_of_site(const Analysis& analysis, reach::SiteId id) {
    if (std::optional<std::string> place = place_in_repository(analysis, id)) return std::move(*place);
    const findings::Findings& findings = analysis.overview.findings();
    const std::string place = file_and_line(findings.program, findings.sites[id]);
    return analysis.overview.has_modules() ? fmt::format("{}: {}", module_name(findings.module(id)), place) : place;
}

/// `Text.trim() 2 times, Store.save() (only reached a mock) and 4 more`.
std::string calls_text(const findings::Findings& findings, const findings::Priority& method) {
    using Call = std::pair<std::string, std::string_view>;
    std::vector<Call> calls;
    for (const reach::SiteId id : method.sites) {
        const reach::Site& site = findings.sites[id];
        calls.emplace_back(without_parameters(target_signature(findings.program, site)),
                           site.coverage.verdict == coverage::Verdict::unknown ? "unknown" : who_had_the_call(site));
    }
    std::string text;
    for (std::size_t shown = 0; shown < shown_targets && !calls.empty(); ++shown) {
        const Call call = calls.front();
        text += (shown > 0 ? ", " : "") + call.first;
        if (const std::size_t count = std::erase(calls, call); count > 1) text += fmt::format(" {} times", count);
        if (!call.second.empty()) text += fmt::format(" ({})", call.second);
    }
    return calls.empty() ? text : fmt::format("{} and {} more", text, with_commas(calls.size()));
}

/// Why a test is worth writing, and where to start.
std::string advice_for(const findings::Findings& findings, const findings::Priority& method) {
    const reach::SiteId first = method.sites.front();
    std::string text;
    if (method.gain == findings::Gain::untested_library)
        text += fmt::format("; no call into {} is tested", findings.attribution[first].name.value_or(""));
    if (const std::string_view test = findings.sites[first].coverage.test; !test.empty())
        text += fmt::format("; extend {}", short_test_name(test));
    return text;
}

/// Without the class that the file of `here` is named after, since its place has just said that.
std::string name_in_file(const program::Program& program, program::MethodId method, program::MethodId here) {
    const std::string name = without_parameters(signature(program, program[method]));
    const std::string path = program[here].owner->source_path();
    const std::string own_class = std::string(before_last(after_last(path, '/'), '.')) + '.';
    const bool is_plain = name.starts_with(own_class) && name.find('.', own_class.size()) == std::string::npos;
    return is_plain ? name.substr(own_class.size()) : name;
}

std::string way_to(const program::Program& program, const findings::Priority& method, bool is_first_of_entry_point) {
    if (!method.entry_point) return ", which no public method leads to";
    std::string count = is_first_of_entry_point && method.calls_behind > method.sites.size()
                            ? fmt::format(" (leads to {})", counted(method.calls_behind, "untested call"))
                            : "";
    if (method.entry_point == method.method) return count;
    return ", from " + name_in_file(program, method.entry_point, method.method) + count;
}

std::string next_to_test(const Analysis& analysis, const Style& style) {
    const findings::Findings& findings = analysis.overview.findings();
    const auto [methods, left_out] = analysis.overview.next_to_test();
    std::string rows;
    std::size_t calls = 0;
    std::set<program::MethodId> entry_points;
    for (const findings::Priority* method : methods) {
        calls += method->sites.size();
        const std::string name = name_in_file(findings.program, method->method, method->method);
        const std::string way = way_to(findings.program, *method, entry_points.insert(method->entry_point).second);
        rows += fmt::format("  {}  {}{}\n", printable(place_of_site(analysis, method->sites.front())),
                            style.bold(printable(name)), style.faint(printable(way)));
        rows += fmt::format("      {}{}\n", printable(calls_text(findings, *method)),
                            style.faint(printable(advice_for(findings, *method))));
    }
    const std::string share = left_out == 0
                                  ? ""
                                  : fmt::format(": {} of {} methods, with {} of {} untested calls", methods.size(),
                                                with_commas(methods.size() + left_out), with_commas(calls),
                                                with_commas(analysis.overview.total().untested()));
    return style.bold("What to test next") + share + '\n' + rows;
}

/// The sites that made a gate fail.
std::string failing_sites(const Analysis& analysis, const findings::Shortlist<reach::SiteId>& sites) {
    const findings::Overview& overview = analysis.overview;
    const program::Program& program = overview.findings().program;
    std::string text;
    for (const reach::SiteId id : sites.shown) {
        const reach::Site& site = overview.findings().sites[id];
        text += printable(fmt::format(
                    "  {}: {} in {} is {} ({}){}{}", place_of_site(analysis, id), target_signature(program, site),
                    short_signature(signature(program, program[site.caller()])), word_for(site.coverage.verdict),
                    site.coverage.reason, doubt_about(overview, id),
                    site.coverage.test.empty() ? "" : fmt::format("; extend {}", site.coverage.test))) +
                '\n';
    }
    if (sites.left_out > 0)
        text += fmt::format("  and {} more, which --format json lists\n", with_commas(sites.left_out));
    return text;
}

}  // namespace

std::string summary_text(const Analysis& analysis, const Style& style) {
    const findings::Overview& overview = analysis.overview;
    const reach::Tally& total = overview.total();
    std::string text = notes_table(analysis.inputs, "") + '\n' + totals_line(overview, style);
    if (total.total() > 0) {
        const bool has_coverage = overview.basis().has_coverage;
        if (overview.has_modules())
            text += ranking_table("Module", overview.modules(shown_groups), unnamed_module, has_coverage, style) + '\n';
        text +=
            ranking_table("Dependency", overview.dependencies(shown_groups), unnamed_dependency, has_coverage, style);
        if (!has_coverage) {
            text += fmt::format("\n{}\n  {}\n", style.bold("To make the data, run the tests with"),
                                printable(analysis.record_command));
        } else if (total.untested() > 0) {
            text += '\n' + next_to_test(analysis, style);
        }
    }
    if (overview.blind_spots() > 0) {
        text += fmt::format("\n{} could not be followed, and may hide more.\n",
                            counted(overview.blind_spots(), "reflective call"));
    }
    std::string passed;
    for (const GateVerdict& verdict : gate_verdicts(overview)) {
        if (verdict.passed) passed += style.green("Gate passed: ") + verdict.text + '\n';
    }
    return text + '\n' + written_files(analysis.files, style) + (passed.empty() ? "" : '\n' + passed);
}

std::string failed_gates_text(const Analysis& analysis, const Style& style) {
    const findings::Overview& overview = analysis.overview;
    const auto heading = [&](const GateVerdict& verdict) { return style.red("Gate failed: ") + verdict.text + '\n'; };
    std::string text;
    if (const auto& share = overview.gates().share; share && !share->passed())
        text += heading(verdict_of(*share, overview.total())) + failing_sites(analysis, overview.untested(10));
    if (const auto& baseline = overview.gates().baseline; baseline && !baseline->passed()) {
        text += heading(verdict_of(*baseline)) + failing_sites(analysis, overview.new_sites(100)) +
                "Write a test that runs each, or accept them with --update-baseline\n";
    }
    return text;
}

std::string written_files(std::span<const Note> files, const Style& style) {
    return style.bold("Wrote") + '\n' + notes_table(files, "  ");
}

}  // namespace fika::report
