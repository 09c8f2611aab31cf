#include <array>

#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/commands.hpp"

namespace fika::report {
namespace {

using findings::Findings;

std::string id_of(const Findings& findings, reach::SiteId site) {
    return site_id(findings.program, findings.sites[site]);
}

void write_site_ids(JsonWriter& json, const Findings& findings, std::span<const reach::SiteId> sites) {
    json.begin_array();
    for (const reach::SiteId site : sites) json.string(id_of(findings, site));
    json.end_array();
}

void write_progress(JsonWriter& json, const Findings& findings, const std::optional<verify::Progress>& progress) {
    if (!progress) return void(json.null());
    json.begin_object();
    json.key("callSite").string(id_of(findings, progress->site));
    json.key("path").begin_array();
    for (const program::MethodId method : progress->path)
        json.string(signature(findings.program, findings.program[method]));
    json.end_array();
    json.key("entered").number(progress->entered);
    json.key("line").optional(progress->line);
    json.end_object();
}

void write_test_verdict(JsonWriter& json, const Findings& findings, const verify::TestVerdict& test) {
    constexpr std::array statuses{"passed", "failed", "skipped", "timed-out", "crashed", "missing"};
    constexpr std::array evidence{"not-linked", "null-receiver", "stand-in", "no-entry-point", "unsteady", "proven"};
    json.begin_object();
    json.key("test").string(test.type + '#' + test.method);
    json.key("result").string(word_for_result(test.result));
    json.key("status").string(statuses.at(static_cast<std::size_t>(test.status)));
    json.key("message").string_or_null(test.problem);
    json.key("callSites").begin_array();
    for (const verify::SiteReached& reached : test.sites) {
        json.begin_object().key("id").string(id_of(findings, reached.site));
        json.key("evidence").string(evidence.at(static_cast<std::size_t>(reached.evidence)));
        json.key("detail").string_or_null(reached.detail);
        json.end_object();
    }
    json.end_array();
    write_progress(json.key("progress"), findings, test.progress);
    json.end_object();
}

void write_scenario_verdict(JsonWriter& json, const Findings& findings, const verify::ScenarioVerdict& scenario) {
    json.begin_object();
    json.key("file").string(scenario.file.native());
    json.key("module").string_or_null(scenario.module ? findings.program[scenario.module].name : "");
    json.key("result").string(word_for_result(scenario.result));
    json.key("message").string_or_null(scenario.message);
    write_site_ids(json.key("aimedAt"), findings, scenario.aimed_at);
    json.key("tests").begin_array();
    for (const verify::TestVerdict& test : scenario.tests) write_test_verdict(json, findings, test);
    json.end_array().end_object();
}

}  // namespace

std::string verification_json(const verify::Verification& verification, const findings::Findings& findings,
                              std::span<const Diagnostic> diagnostics) {
    JsonDocument json;
    json.key("summary").begin_object();
    json.key("scenarios").number(verification.scenarios.size());
    for (const ResultNames& names : result_names) json.key(names.key).number(verification.count(names.result));
    json.key("untestedSites").number(verification.untested);
    json.key("provenSites").number(verification.proven.size());
    json.end_object();
    write_site_ids(json.key("provenSites"), findings, verification.proven);
    json.key("scenarios").begin_array();
    for (const verify::ScenarioVerdict& scenario : verification.scenarios)
        write_scenario_verdict(json, findings, scenario);
    json.end_array();
    return json.finish(diagnostics);
}

}  // namespace fika::report
