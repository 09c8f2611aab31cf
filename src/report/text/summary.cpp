#include "fika/report/text/summary.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "fika/report/display/names.hpp"
#include "fika/report/text/gates.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

constexpr std::size_t shown_dependencies = 10;
constexpr std::size_t shown_sites = 8;

std::string notes_table(std::span<const Note> notes, std::string_view indent) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(notes.size());
    for (const Note& note : notes) rows.push_back({printable(note.subject), printable(note.text)});
    return format_table(rows, "<<", indent);
}

std::string totals_line(const reach::Tally& total, bool is_of_a_change, const Style& style) {
    if (total.total() == 0)
        return style.bold(is_of_a_change ? "The change affects no call into a dependency"
                                         : "No calls into dependencies") +
               '\n';
    return fmt::format("{}: {} ({}), {}, {}\n", style.bold(counted(total.total(), "call") + " into dependencies"),
                       style.green(with_commas(total.covered) + " covered"), percentage(total.covered, total.total()),
                       style.red(with_commas(total.uncovered) + " uncovered"),
                       style.yellow(with_commas(total.unknown) + " unknown"));
}

std::string dependency_table(const reach::Attribution& attribution, const Style& style) {
    std::vector<std::vector<std::string>> rows{{"Dependency", "Calls", "Covered", "Uncovered", "Unknown"}};
    for (std::string& heading : rows[0]) heading = style.faint(heading);
    const auto add_row = [&](std::string name, const reach::Tally& sites) {
        rows.push_back({std::move(name), with_commas(sites.total()), with_commas(sites.covered),
                        with_commas(sites.uncovered), with_commas(sites.unknown)});
    };
    const std::vector<reach::DependencyId> ranked = ranked_dependencies(attribution);
    const std::size_t shown = ranked.size() > shown_dependencies + 1 ? shown_dependencies : ranked.size();
    reach::Tally rest;
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
        const reach::Dependency& dependency = attribution.dependencies[ranked[rank]];
        if (rank < shown) {
            add_row(printable(dependency.name ? *dependency.name : unnamed_dependency), dependency.sites);
        } else {
            rest += dependency.sites;
        }
    }
    if (shown < ranked.size()) add_row(fmt::format("{} others", ranked.size() - shown), rest);
    return format_table(rows, "<>>>>", "  ");
}

std::string without_parameters(const std::string& signature) {
    return printable(short_signature(signature.substr(0, signature.find('(') + 1)) + ')');
}

/// Calls on one line can look the same, and a repeated row would read as a mistake.
void merge_repeats(std::vector<std::vector<std::string>>& rows) {
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        const auto repeats = std::remove(row + 1, rows.end(), *row);
        if (repeats != rows.end()) (*row)[1] += fmt::format(", {} times", rows.end() - repeats + 1);
        rows.erase(repeats, rows.end());
    }
}

std::string untested_list(const findings::Findings& findings, const Style& style) {
    const program::Program& program = findings.program;
    const std::vector<reach::SiteId> sites = ranked_untested(findings, shown_sites);
    std::vector<std::vector<std::string>> rows;
    for (const reach::SiteId id : sites) {
        const reach::Site* site = &findings.sites[id];
        const std::vector<reach::Step> path = findings.shortest_path(*site);
        std::string note = path.empty() ? "no public method leads here"
                                        : "from " + without_parameters(signature(program, program[path[0].method]));
        if (site->coverage.verdict == coverage::Verdict::unknown) note += " (unknown)";
        rows.push_back({printable(file_and_line(program, *site)), without_parameters(target_signature(program, *site)),
                        style.faint(note)});
    }
    merge_repeats(rows);
    const std::size_t untested = findings.attribution.total.untested();
    const std::string heading =
        untested > sites.size() ? fmt::format("The first {} of {} untested calls", sites.size(), with_commas(untested))
                                : "Untested calls";
    return style.bold(heading) + '\n' + format_table(rows, "<<<", "  ");
}

}  // namespace

std::string summary_text(const Summary& summary, const Style& style) {
    const findings::Findings& findings = summary.findings;
    const reach::Tally& total = findings.attribution.total;
    std::string text = notes_table(summary.inputs, "") + '\n' + totals_line(total, summary.is_of_a_change, style);
    if (total.total() > 0) text += dependency_table(findings.attribution, style);
    if (total.untested() > 0) text += '\n' + untested_list(findings, style);
    if (const std::size_t blind_spots = findings.graph.unresolved_reflection().size(); blind_spots > 0) {
        text +=
            fmt::format("\n{} could not be followed, and may hide more.\n", counted(blind_spots, "reflective call"));
    }
    return text + '\n' + written_files(summary.files, style) + passed_gates_text(summary.gates, total, style);
}

std::string written_files(std::span<const Note> files, const Style& style) {
    return style.bold("Wrote") + '\n' + notes_table(files, "  ");
}

}  // namespace fika::report
