#include <algorithm>

#include <fmt/core.h>

#include "fika/report/text/commands.hpp"
#include "fika/report/text/summary.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

std::string call_of_site(const findings::Findings& findings, reach::SiteId id) {
    const reach::Site& site = findings.sites[id];
    return fmt::format("{} at {}", short_signature(target_signature(findings.program, site)),
                       file_and_line(findings.program, site));
}

std::string reason_for(const findings::Findings& findings, const verify::SiteReached& reached) {
    const std::string call = call_of_site(findings, reached.site);
    switch (reached.evidence) {
        case proof::Evidence::not_linked: return fmt::format("the class of {} could not be initialised", call);
        case proof::Evidence::null_receiver: return fmt::format("{} was called on null", call);
        case proof::Evidence::stand_in: return fmt::format("{} landed in the stand-in {}", call, reached.detail);
        case proof::Evidence::no_entry_point:
            return fmt::format("{} ran by way of {}, not of an entry point", call, reached.detail);
        case proof::Evidence::unsteady: return fmt::format("{} ran, but not in every round", call);
        case proof::Evidence::proven: break;
    }
    return fmt::format("proved {}, which is not the call that it is named after", call);
}

std::string reason_for(const findings::Findings& findings, const verify::Progress& progress) {
    const auto name = [&](std::size_t at) {
        return short_signature(signature(findings.program, findings.program[progress.path[at]]));
    };
    if (progress.entered == 0)
        return fmt::format("never entered {}, which leads to {}", name(0), call_of_site(findings, progress.site));
    const std::string line = progress.line ? fmt::format("line {} of ", *progress.line) : "";
    return fmt::format("came to {}{}, step {} of {} towards {}", line, name(progress.entered - 1), progress.entered,
                       progress.path.size(), call_of_site(findings, progress.site));
}

/// Says why a scenario is not proven, one reason to a line.
std::vector<std::string> reasons_for(const findings::Findings& findings, const verify::ScenarioVerdict& scenario) {
    std::vector<std::string> lines;
    if (!scenario.message.empty()) {
        for (const std::string_view line : split(scenario.message, '\n')) lines.emplace_back(line);
    }
    for (const verify::TestVerdict& test : scenario.tests) {
        const std::size_t first = lines.size();
        for (const verify::SiteReached& reached : test.sites) {
            if (reached.is_wanted || reached.evidence == proof::Evidence::proven)
                lines.push_back(reason_for(findings, reached));
        }
        if (std::ranges::none_of(test.sites, &verify::SiteReached::is_wanted) &&
            (test.progress || !test.was_cut_short()))
            lines.push_back(test.progress ? reason_for(findings, *test.progress)
                                          : "entered no path to an untested call");
        if (!test.problem.empty()) lines.emplace_back(first_line(test.problem));
        for (std::size_t at = first; at < lines.size(); ++at) lines[at].insert(0, test.method + ": ");
    }
    return lines;
}

}  // namespace

std::string verification_text(const verify::Verification& verification, const findings::Findings& findings,
                              std::span<const Note> files, const Style& style, bool verbose) {
    const std::size_t most_scenarios = verbose ? SIZE_MAX : 10;
    const std::size_t most_lines = verbose ? SIZE_MAX : 4;
    std::string totals = counted(verification.scenarios.size(), "scenario") + ":";
    for (const ResultNames& names : result_names) {
        const std::size_t count = verification.count(names.result);
        if (count > 0 || names.result == verify::Result::proven)
            totals += fmt::format("{} {} {}", totals.ends_with(':') ? "" : ",", with_commas(count), names.word);
    }
    std::string text =
        fmt::format("{}\nThey prove {} of {}.\n", style.bold(totals), with_commas(verification.proven.size()),
                    counted(verification.untested, "untested call"));

    std::size_t failed = 0;
    for (const verify::ScenarioVerdict& scenario : verification.scenarios) {
        if (scenario.result == verify::Result::proven || scenario.result == verify::Result::not_run) continue;
        if (++failed > most_scenarios) continue;
        const std::string& module = findings.program[scenario.module].name;
        text +=
            fmt::format("\n{}: {}{}\n", printable(scenario.file.native()), style.red(word_for_result(scenario.result)),
                        findings.program.module_count() > 1 && !module.empty() ? " in " + printable(module) : "");
        const std::vector<std::string> lines = reasons_for(findings, scenario);
        for (std::size_t at = 0; at < std::min(lines.size(), most_lines); ++at)
            text += "  " + printable(lines[at]) + '\n';
        if (lines.size() > most_lines) text += "  ...\n";
    }
    if (failed > most_scenarios)
        text += style.faint(fmt::format("\nand {} more, which --verbose lists", with_commas(failed - most_scenarios))) +
                '\n';
    return text + '\n' + written_files(files, style);
}

}  // namespace fika::report
