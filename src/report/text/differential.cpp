#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fika/report/display/names.hpp"
#include "fika/report/text/commands.hpp"
#include "fika/report/text/summary.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::report {
namespace {

using generate::Behaviour;
using generate::Difference;
using generate::Suite;

std::string behaviour_text(const Behaviour& behaviour) {
    if (behaviour.kind == Behaviour::Kind::returns) return value_text(behaviour.value).value_or("returns");
    return (behaviour.kind == Behaviour::Kind::throws ? "throws " : "fails: ") + behaviour.text;
}

/// Of long texts, the part in which they first differ.
std::pair<std::string, std::string> contrasted(const Difference& difference) {
    constexpr std::size_t width = 100;
    std::pair texts(behaviour_text(difference.before), behaviour_text(difference.after));
    const auto common =
        static_cast<std::size_t>(std::ranges::mismatch(texts.first, texts.second).in1 - texts.first.begin());
    for (std::string* text : {&texts.first, &texts.second}) {
        if (common > width / 2 + 3) *text = "..." + text->substr(common - width / 2);
        *text = printable(text->size() > width ? text->substr(0, width - 3) + "..." : *text);
    }
    return texts;
}

/// By the call at which a test first differs, since its later differences may only follow from that.
std::string comparison_text(const DifferentialReport& report, const Style& style, bool in_full) {
    constexpr std::size_t most_shown = 10;
    const std::vector<Difference>& differences = report.suite.differences;
    std::string against;
    for (const generate::Version& version : report.differential.against)
        against += (against.empty() ? "" : ", ") + printable(version.name);
    if (differences.empty())
        return style.green("No test differs") +
               fmt::format(" with {}. They are a sample: other inputs may.\n", against);

    std::map<std::string, std::vector<const Difference*>> by_call;
    for (std::size_t at = 0; at < differences.size(); ++at) {
        if (at == 0 || differences[at].test != differences[at - 1].test)
            by_call[member_name(report.program.from_tests_of(differences[at].module), differences[at].call)].push_back(
                &differences[at]);
    }
    std::string text = style.red(counted(report.suite.differing_tests(), "test differs", "tests differ")) +
                       fmt::format(" with {}, at {}\n", against, counted(by_call.size(), "call"));
    std::size_t shown = 0;
    for (const auto& [call, group] : by_call) {
        if (shown++ == most_shown && !in_full)
            return text + fmt::format("\n  and {} more, which --verbose shows\n", by_call.size() - most_shown);
        const Difference& example = *group.front();
        const bool reads_method = example.reading.descriptor.starts_with('(');
        const auto [before, after] = contrasted(example);
        text += fmt::format(
            "\n  {}{}\n    before  {}\n    after   {}\n    {}\n", style.bold(printable(short_signature(call))),
            example.reading.owner.empty() ? ""
                                          : printable(", then " + example.reading.name + (reads_method ? "()" : "")),
            before, after,
            style.faint(printable(after_last(example.test, '.')) +
                        (group.size() > 1 ? fmt::format(" and {} more", group.size() - 1) : "")));
    }
    return text;
}

}  // namespace

std::string differential_text(const DifferentialReport& report, std::span<const Note> files, const Style& style,
                              bool in_full) {
    const Suite& suite = report.suite;
    std::string text = fmt::format(
        "{} with {}, for {} of {}{}\n", style.bold(counted(suite.total(&generate::SuiteFile::tests), "test")),
        counted(suite.total(&generate::SuiteFile::assertions), "assertion"), with_commas(suite.files.size()),
        counted(report.suite.classes.size(), "class", "classes"), words_of(suite.stop).sentence);
    std::vector<std::vector<std::string>> rows;
    for (const auto& [name, tally] : {std::pair("lines", suite.lines), std::pair("branches", suite.branches)}) {
        if (tally.total > 0)
            rows.push_back({percentage(tally.covered, tally.total),
                            fmt::format("of their {} {} run", with_commas(tally.total), name)});
    }
    text += format_table(rows, "><", "  ");

    rows.clear();
    if (suite.unstable_values > 0) {
        rows.push_back({counted(suite.unstable_values, "value"),
                        fmt::format("varied in {}", counted(report.differential.runs, "run"))});
    }
    for (std::size_t at = 0; at < rejection_words.size(); ++at) {
        if (suite.rejected.at(at) > 0)
            rows.push_back({counted(suite.rejected.at(at), "test"), std::string(rejection_words.at(at).sentence)});
    }
    if (!rows.empty()) text += '\n' + style.bold("Left out") + '\n' + format_table(rows, "<<", "  ");
    if (suite.compared_files > 0) text += '\n' + comparison_text(report, style, in_full);
    return text + '\n' + written_files(files, style);
}

}  // namespace fika::report
