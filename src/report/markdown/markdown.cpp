#include "fika/report/markdown/markdown.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "fika/report/display/gates.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/strings.hpp"
#include "markup.hpp"

namespace fika::report {
namespace {

std::string sites_table(const Analysis& analysis, const findings::Shortlist<reach::SiteId>& sites) {
    const findings::Overview& overview = analysis.overview;
    const findings::Findings& findings = overview.findings();
    const program::Program& program = findings.program;
    const bool has_tests =
        std::ranges::any_of(sites.shown, [&](reach::SiteId id) { return !findings.sites[id].coverage.test.empty(); });
    markdown::Rows rows;
    for (const reach::SiteId id : sites.shown) {
        const reach::Site& site = findings.sites[id];
        const std::string_view who = who_had_the_call(site);
        const std::vector<reach::Step> path = findings.shortest_path(site);
        std::vector<std::string> cells{
            markdown::code(place_in_repository(analysis, id).value_or(file_and_line(program, site))),
            markdown::code(short_signature(target_signature(program, site))),
            path.empty() ? "no public method"
                         : markdown::code(short_signature(signature(program, program[path[0].method]))),
            fmt::format("{}{}{}{}", word_for(site.coverage.verdict), who.empty() ? "" : ", ", who,
                        doubt_about(overview, id))};
        if (has_tests)
            cells.push_back(site.coverage.test.empty() ? "none" : markdown::code(short_test_name(site.coverage.test)));
        if (overview.has_modules()) cells.insert(cells.begin(), markdown::code(module_name(findings.module(id))));
        rows.push_back(std::move(cells));
    }
    std::vector<std::string_view> headings{"Place", "Calls", "Reached from", "Verdict"};
    if (overview.has_modules()) headings.insert(headings.begin(), "Module");
    if (has_tests) headings.emplace_back("Test to extend");
    return markdown::table(markdown::header(headings), rows, sites.shown.size() + sites.left_out);
}

std::string groups_table(const std::string& subject, const findings::Ranking& ranking, std::string_view unnamed,
                         bool has_coverage) {
    markdown::Rows rows;
    for (const auto& [name, sites] : ranking.shown) {
        const std::string share = has_coverage ? fmt::format(" ({})", percentage(sites.covered, sites.total())) : "";
        rows.push_back({name ? markdown::code(*name) : std::string(unnamed), with_commas(sites.total()),
                        with_commas(sites.covered) + share, with_commas(sites.uncovered), with_commas(sites.unknown)});
    }
    return markdown::table("| " + subject + " | Calls | Covered | Uncovered | Unknown |\n|---|--:|--:|--:|--:|\n", rows,
                           rows.size());
}

std::string warnings_table(std::span<const Diagnostic> diagnostics) {
    markdown::Rows rows;
    for (const Diagnostic& diagnostic : diagnostics.first(std::min(diagnostics.size(), markdown::most_rows)))
        rows.push_back({markdown::code(diagnostic.location), markdown::code(diagnostic.message)});
    return markdown::table("| About | Warning |\n|---|---|\n", rows, diagnostics.size());
}

std::string totals_paragraph(const Analysis& analysis) {
    const reach::Tally& total = analysis.overview.total();
    const findings::Basis& basis = analysis.overview.basis();
    const std::string excluded =
        basis.exclusion != nullptr ? fmt::format("Excluded: {}.\n", exclusion_text(*basis.exclusion)) : "";
    if (total.total() == 0) return excluded.empty() ? "There are none.\n" : "None is counted.\n" + excluded;
    if (!basis.has_coverage) {
        return fmt::format("**No coverage data** for {}. To make it, run the tests with {}.\n{}",
                           counted(total.total(), "call"), markdown::code(analysis.record_command), excluded);
    }
    return fmt::format("**{} covered:** {} of {}, with {} uncovered and {} unknown.\n{}",
                       percentage(total.covered, total.total()), with_commas(total.covered),
                       counted(total.total(), "call"), with_commas(total.uncovered), with_commas(total.unknown),
                       excluded);
}

}  // namespace

void write_markdown(OutputFile& file, const Analysis& analysis) {
    const findings::Overview& overview = analysis.overview;
    const reach::Tally& total = overview.total();
    std::string text = "## Calls into dependencies\n\n" + totals_paragraph(analysis);
    for (const GateVerdict& verdict : gate_verdicts(overview))
        text += fmt::format("\n{} {}.\n", verdict.passed ? "✅ **Gate passed:**" : "❌ **Gate failed:**", verdict.text);
    if (const auto added = overview.new_sites(markdown::most_rows); !added.shown.empty())
        text += "\n### New untested calls\n\n" + sites_table(analysis, added);
    if (total.total() > 0) {
        const bool has_coverage = overview.basis().has_coverage;
        if (overview.has_modules())
            text += "\n### By module\n\n" + groups_table("Module", overview.modules(), unnamed_module, has_coverage);
        text += "\n### By dependency\n\n" +
                groups_table("Dependency", overview.dependencies(), unnamed_dependency, has_coverage);
    }
    if (total.untested() > 0)
        text += markdown::folded(counted(total.untested(), "untested call"),
                                 sites_table(analysis, overview.untested(markdown::most_rows)));
    const std::vector<Diagnostic> diagnostics = analysis.context.diagnostics.sorted();
    if (!diagnostics.empty())
        text += markdown::folded(counted(diagnostics.size(), "warning"), warnings_table(diagnostics));
    file.write(text);
}

}  // namespace fika::report
