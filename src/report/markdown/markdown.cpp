#include "fika/report/markdown/markdown.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "fika/report/display/gates.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

/// The user's text as code, in which nothing is markup, a link or a mention.
std::string code(std::string_view raw) {
    constexpr std::size_t longest = 300;
    std::string text = printable(raw);
    if (text.size() > longest) {
        std::size_t end = longest;
        while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
        text = text.substr(0, end) + "…";
    }
    if (!text.empty() && text.find_first_of("`|") == std::string::npos) return '`' + text + '`';
    // Renderers disagree on how to escape these two in a code span in a table, but all of them know entities.
    std::string escaped;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        escaped += std::ispunct(byte) != 0 ? fmt::format("&#{};", byte) : std::string(1, character);
    }
    return "<code>" + escaped + "</code>";
}

using Rows = std::vector<std::vector<std::string>>;

// The report has at most five tables, and with these limits they fit a comment whatever the names in them are.
constexpr std::size_t most_rows = 25;
constexpr std::size_t most_table_bytes = 12'000;

/// The rows that fit, and how many of `total` that leaves out.
std::string table(std::string text, const Rows& rows, std::size_t total) {
    std::size_t shown = 0;
    for (; shown < std::min(rows.size(), most_rows); ++shown) {
        const std::string row = fmt::format("| {} |\n", fmt::join(rows[shown], " | "));
        if (text.size() + row.size() > most_table_bytes) break;
        text += row;
    }
    return shown == total ? text : fmt::format("{}\nAnd {} more.\n", text, with_commas(total - shown));
}

std::string sites_table(const findings::Overview& overview, const findings::Shortlist<reach::SiteId>& sites) {
    const findings::Findings& findings = overview.findings();
    const program::Program& program = findings.program;
    Rows rows;
    for (const reach::SiteId id : sites.shown) {
        const reach::Site& site = findings.sites[id];
        const std::vector<reach::Step> path = findings.shortest_path(site);
        std::vector<std::string> cells{
            code(file_and_line(program, site)), code(short_signature(target_signature(program, site))),
            path.empty() ? "no public method" : code(short_signature(signature(program, program[path[0].method]))),
            std::string(word_for(site.coverage.verdict)) + doubt_about(overview, id)};
        if (overview.has_modules()) cells.insert(cells.begin(), code(module_name(findings.module(id))));
        rows.push_back(std::move(cells));
    }
    return table(overview.has_modules() ? "| Module | Place | Calls | Reached from | Verdict |\n|---|---|---|---|---|\n"
                                        : "| Place | Calls | Reached from | Verdict |\n|---|---|---|---|\n",
                 rows, sites.shown.size() + sites.left_out);
}

std::string groups_table(const std::string& subject, const findings::Ranking& ranking, std::string_view unnamed) {
    Rows rows;
    for (const auto& [name, sites] : ranking.shown) {
        rows.push_back({name ? code(*name) : std::string(unnamed), with_commas(sites.total()),
                        fmt::format("{} ({})", with_commas(sites.covered), percentage(sites.covered, sites.total())),
                        with_commas(sites.uncovered), with_commas(sites.unknown)});
    }
    return table("| " + subject + " | Calls | Covered | Uncovered | Unknown |\n|---|--:|--:|--:|--:|\n", rows,
                 rows.size());
}

std::string warnings_table(std::span<const Diagnostic> diagnostics) {
    Rows rows;
    for (const Diagnostic& diagnostic : diagnostics.first(std::min(diagnostics.size(), most_rows)))
        rows.push_back({code(diagnostic.location), code(diagnostic.message)});
    return table("| About | Warning |\n|---|---|\n", rows, diagnostics.size());
}

std::string folded(const std::string& summary, const std::string& body) {
    return fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n", summary, body);
}

}  // namespace

void write_markdown(OutputFile& file, const Analysis& analysis) {
    const findings::Overview& overview = analysis.overview;
    const reach::Tally& total = overview.total();
    std::string text = "## Calls into dependencies\n\n";
    text += total.total() == 0
                ? "There are none.\n"
                : fmt::format("**{} covered:** {} of {}, with {} uncovered and {} unknown.\n",
                              percentage(total.covered, total.total()), with_commas(total.covered),
                              counted(total.total(), "call"), with_commas(total.uncovered), with_commas(total.unknown));
    for (const GateVerdict& verdict : gate_verdicts(overview))
        text += fmt::format("\n{} {}.\n", verdict.passed ? "✅ **Gate passed:**" : "❌ **Gate failed:**", verdict.text);
    if (const auto added = overview.new_sites(most_rows); !added.shown.empty())
        text += "\n### New untested calls\n\n" + sites_table(overview, added);
    if (total.total() > 0) {
        if (overview.has_modules())
            text += "\n### By module\n\n" + groups_table("Module", overview.modules(), unnamed_module);
        text += "\n### By dependency\n\n" + groups_table("Dependency", overview.dependencies(), unnamed_dependency);
    }
    if (total.untested() > 0)
        text += folded(counted(total.untested(), "untested call"), sites_table(overview, overview.untested(most_rows)));
    const std::vector<Diagnostic> diagnostics = analysis.context.diagnostics.sorted();
    if (!diagnostics.empty()) text += folded(counted(diagnostics.size(), "warning"), warnings_table(diagnostics));
    file.write(text);
}

}  // namespace fika::report
