#include "fika/report/verification.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fika/report/call_sites.hpp"
#include "fika/report/names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

struct ResultNames {
    verify::Result result;
    std::string_view word;
    std::string_view key;
};

constexpr std::array<ResultNames, 5> result_names{{
    {verify::Result::proven, "proven", "proven"},
    {verify::Result::not_reached, "not reached", "notReached"},
    {verify::Result::does_not_compile, "does not compile", "doesNotCompile"},
    {verify::Result::timed_out, "timed out", "timedOut"},
    {verify::Result::not_run, "not run", "notRun"},
}};

std::string_view word_for_result(verify::Result result) {
    return std::ranges::find(result_names, result, &ResultNames::result)->word;
}

class VerificationJson {
public:
    VerificationJson(const reach::Findings& findings, JsonWriter& json) : findings_(findings), json_(json) {}

    void write_ids(std::span<const reach::SiteId> sites) {
        json_.begin_array();
        for (const reach::SiteId site : sites) json_.string(id_of(site));
        json_.end_array();
    }

    void write(const verify::ScenarioVerdict& scenario) {
        json_.begin_object();
        json_.key("file").string(scenario.file.native());
        json_.key("result").string(word_for_result(scenario.result));
        text_or_null("message", scenario.message);
        json_.key("aimedAt");
        write_ids(scenario.aimed_at);
        json_.key("tests").begin_array();
        for (const verify::TestVerdict& test : scenario.tests) write(test);
        json_.end_array().end_object();
    }

private:
    void write(const verify::TestVerdict& test) {
        constexpr std::array statuses{"passed", "failed", "skipped", "timed-out", "crashed", "missing"};
        constexpr std::array evidence{"not-linked",     "null-receiver", "stand-in",
                                      "no-entry-point", "unsteady",      "proven"};
        json_.begin_object();
        json_.key("test").string(test.type + '#' + test.method);
        json_.key("result").string(word_for_result(test.result));
        json_.key("status").string(statuses.at(static_cast<std::size_t>(test.status)));
        text_or_null("message", test.problem);
        json_.key("callSites").begin_array();
        for (const verify::SiteReached& reached : test.sites) {
            json_.begin_object().key("id").string(id_of(reached.site));
            json_.key("evidence").string(evidence.at(static_cast<std::size_t>(reached.evidence)));
            text_or_null("detail", reached.detail);
            json_.end_object();
        }
        json_.end_array().key("progress");
        if (test.progress) write(*test.progress);
        if (!test.progress) json_.null();
        json_.end_object();
    }

    void write(const verify::Progress& progress) {
        json_.begin_object();
        json_.key("callSite").string(id_of(progress.site));
        json_.key("path").begin_array();
        for (const program::MethodId method : progress.path)
            json_.string(signature(findings_.program, findings_.program[method]));
        json_.end_array();
        json_.key("entered").number(progress.entered);
        json_.key("line").optional(progress.line);
        json_.end_object();
    }

    void text_or_null(std::string_view key, std::string_view text) {
        json_.key(key);
        text.empty() ? json_.null() : json_.string(text);
    }

    [[nodiscard]] std::string id_of(reach::SiteId site) const {
        return site_id(findings_.program, findings_.sites[site]);
    }

    const reach::Findings& findings_;
    JsonWriter& json_;
};

/// Says why a scenario is not proven, one reason to a line.
class ScenarioReasons {
public:
    explicit ScenarioReasons(const reach::Findings& findings) : findings_(findings), program_(findings.program) {}

    [[nodiscard]] std::vector<std::string> of(const verify::ScenarioVerdict& scenario) const {
        std::vector<std::string> lines;
        if (!scenario.message.empty()) {
            for (const std::string_view line : split(scenario.message, '\n')) lines.emplace_back(line);
        }
        for (const verify::TestVerdict& test : scenario.tests) {
            const std::size_t first = lines.size();
            bool came_to_aim = false;
            for (const verify::SiteReached& reached : test.sites) {
                const bool wanted =
                    scenario.aimed_at.empty() || std::ranges::count(scenario.aimed_at, reached.site) > 0;
                if (wanted || reached.evidence == jvm::Evidence::proven) lines.push_back(of(reached));
                came_to_aim = came_to_aim || wanted;
            }
            if (!came_to_aim && (test.progress || !test.was_cut_short()))
                lines.push_back(test.progress ? of(*test.progress) : "entered no path to an untested call");
            if (!test.problem.empty()) lines.emplace_back(first_line(test.problem));
            for (std::size_t at = first; at < lines.size(); ++at) lines[at].insert(0, test.method + ": ");
        }
        return lines;
    }

private:
    [[nodiscard]] std::string call_at(reach::SiteId id) const {
        const reach::Site& site = findings_.sites[id];
        return fmt::format("{} at {}", short_signature(target_signature(program_, site)),
                           file_and_line(program_, site));
    }

    [[nodiscard]] std::string of(const verify::SiteReached& reached) const {
        const std::string call = call_at(reached.site);
        switch (reached.evidence) {
            case jvm::Evidence::not_linked: return fmt::format("the class of {} could not be initialised", call);
            case jvm::Evidence::null_receiver: return fmt::format("{} was called on null", call);
            case jvm::Evidence::stand_in: return fmt::format("{} landed in the stand-in {}", call, reached.detail);
            case jvm::Evidence::no_entry_point:
                return fmt::format("{} ran by way of {}, not of an entry point", call, reached.detail);
            case jvm::Evidence::unsteady: return fmt::format("{} ran, but not in every round", call);
            case jvm::Evidence::proven: break;
        }
        return fmt::format("proved {}, which is not the call that it is named after", call);
    }

    [[nodiscard]] std::string of(const verify::Progress& progress) const {
        const auto name = [&](std::size_t at) {
            return short_signature(signature(program_, program_[progress.path[at]]));
        };
        if (progress.entered == 0)
            return fmt::format("never entered {}, which leads to {}", name(0), call_at(progress.site));
        const std::string line = progress.line ? fmt::format("line {} of ", *progress.line) : "";
        return fmt::format("came to {}{}, step {} of {} towards {}", line, name(progress.entered - 1), progress.entered,
                           progress.path.size(), call_at(progress.site));
    }

    const reach::Findings& findings_;
    const program::Program& program_;
};

}  // namespace

std::string verification_json(const verify::Verification& verification, const reach::Findings& findings,
                              std::span<const Diagnostic> diagnostics) {
    std::string text;
    JsonWriter json(text);
    VerificationJson items(findings, json);
    json.begin_object();
    json.key("schemaVersion").number(1);
    json.key("summary").begin_object();
    json.key("scenarios").number(verification.scenarios.size());
    for (const ResultNames& names : result_names) json.key(names.key).number(verification.count(names.result));
    json.key("untestedSites").number(verification.untested);
    json.key("provenSites").number(verification.proven.size());
    json.end_object();
    json.key("provenSites");
    items.write_ids(verification.proven);
    json.key("scenarios").begin_array();
    for (const verify::ScenarioVerdict& scenario : verification.scenarios) items.write(scenario);
    json.end_array();
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

std::string verification_text(const verify::Verification& verification, const reach::Findings& findings,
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
        text +=
            fmt::format("\n{}: {}\n", printable(scenario.file.native()), style.red(word_for_result(scenario.result)));
        const std::vector<std::string> lines = ScenarioReasons(findings).of(scenario);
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
