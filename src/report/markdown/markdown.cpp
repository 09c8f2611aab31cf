#include "fika/report/markdown/markdown.hpp"

#include <cctype>

#include <fmt/core.h>

#include "fika/report/display/gates.hpp"
#include "fika/report/display/names.hpp"
#include "fika/report/display/summary.hpp"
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

/// Takes rows until it has enough of them, or of their bytes, and says how many it left out.
class BoundedTable {
public:
    BoundedTable(std::string_view head, std::size_t total) : text_(head), left_out_(total) {}

    [[nodiscard]] bool has_room() const { return rows_ < most_rows && text_.size() < most_bytes; }

    void add(const std::vector<std::string>& cells) {
        for (const std::string& cell : cells) text_ += "| " + cell + ' ';
        text_ += "|\n";
        ++rows_;
        --left_out_;
    }

    [[nodiscard]] std::string text() const {
        return left_out_ == 0 ? text_ : fmt::format("{}\nAnd {} more.\n", text_, with_commas(left_out_));
    }

private:
    static constexpr std::size_t most_rows = 25;
    static constexpr std::size_t most_bytes = 10'000;

    std::string text_;
    std::size_t left_out_;
    std::size_t rows_ = 0;
};

constexpr std::string_view site_columns = "| Place | Calls | Reached from | Verdict |\n|---|---|---|---|\n";

std::vector<std::string> site_cells(const findings::Findings& findings, reach::SiteId id, const std::string& note) {
    const program::Program& program = findings.program;
    const reach::Site& site = findings.sites[id];
    const std::vector<reach::Step> path = findings.shortest_path(site);
    return {code(file_and_line(program, site)), code(short_signature(target_signature(program, site))),
            path.empty() ? "no public method" : code(short_signature(signature(program, program[path[0].method]))),
            std::string(word_for(site.coverage.verdict)) + (note.empty() ? "" : "; " + note)};
}

std::string new_sites_table(const findings::Findings& findings, const findings::BaselineCheck& check) {
    std::size_t total = 0;
    for (const findings::Excess& excess : check.excesses) total += excess.sites.size();
    BoundedTable table(site_columns, total);
    for (const findings::Excess& excess : check.excesses) {
        for (const reach::SiteId id : excess.sites) {
            if (table.has_room()) table.add(site_cells(findings, id, doubt_about(excess)));
        }
    }
    return table.text();
}

std::string untested_table(const findings::Findings& findings) {
    BoundedTable table(site_columns, findings.attribution.total.untested());
    for (const reach::SiteId id : ranked_untested(findings)) {
        if (table.has_room()) table.add(site_cells(findings, id, {}));
    }
    return table.text();
}

std::string dependencies_table(const reach::Attribution& attribution) {
    BoundedTable table("| Dependency | Calls | Covered | Uncovered | Unknown |\n|---|--:|--:|--:|--:|\n",
                       attribution.dependencies.size());
    for (const reach::DependencyId id : ranked_dependencies(attribution)) {
        if (!table.has_room()) break;
        const auto& [name, sites] = attribution.dependencies[id];
        table.add({name ? code(*name) : std::string(unnamed_dependency), with_commas(sites.total()),
                   fmt::format("{} ({})", with_commas(sites.covered), percentage(sites.covered, sites.total())),
                   with_commas(sites.uncovered), with_commas(sites.unknown)});
    }
    return table.text();
}

std::string warnings_table(std::span<const Diagnostic> diagnostics) {
    BoundedTable table("| About | Warning |\n|---|---|\n", diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        if (table.has_room()) table.add({code(diagnostic.location), code(diagnostic.message)});
    }
    return table.text();
}

std::string folded(const std::string& summary, const std::string& body) {
    return fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n", summary, body);
}

}  // namespace

std::string markdown_summary(const findings::Findings& findings, const findings::Outcome& gates,
                             std::span<const Diagnostic> diagnostics) {
    const reach::Tally& total = findings.attribution.total;
    std::string text = "## Calls into dependencies\n\n";
    text += total.total() == 0
                ? "There are none.\n"
                : fmt::format("**{} covered:** {} of {}, with {} uncovered and {} unknown.\n",
                              percentage(total.covered, total.total()), with_commas(total.covered),
                              counted(total.total(), "call"), with_commas(total.uncovered), with_commas(total.unknown));
    for (const GateVerdict& verdict : gate_verdicts(gates, total))
        text += fmt::format("\n{} {}.\n", verdict.passed ? "✅ **Gate passed:**" : "❌ **Gate failed:**", verdict.text);
    if (gates.baseline && !gates.baseline->passed())
        text += "\n### New untested calls\n\n" + new_sites_table(findings, *gates.baseline);
    if (total.total() > 0) text += "\n### By dependency\n\n" + dependencies_table(findings.attribution);
    if (total.untested() > 0) text += folded(counted(total.untested(), "untested call"), untested_table(findings));
    if (!diagnostics.empty()) text += folded(counted(diagnostics.size(), "warning"), warnings_table(diagnostics));
    return text;
}

}  // namespace fika::report
