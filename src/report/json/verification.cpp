#include "fika/report/json/verification.hpp"

#include <array>

#include "fika/report/display/names.hpp"
#include "fika/report/json/call_sites.hpp"

namespace fika::report {
namespace {

class VerificationJson {
public:
    VerificationJson(const findings::Findings& findings, JsonWriter& json) : findings_(findings), json_(json) {}

    void write_ids(std::span<const reach::SiteId> sites) {
        json_.begin_array();
        for (const reach::SiteId site : sites) json_.string(id_of(site));
        json_.end_array();
    }

    void write(const verify::ScenarioVerdict& scenario) {
        json_.begin_object();
        json_.key("file").string(scenario.file.native());
        json_.key("module").string_or_null(scenario.module ? findings_.program[scenario.module].name : "");
        json_.key("result").string(word_for_result(scenario.result));
        json_.key("message").string_or_null(scenario.message);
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
        json_.key("message").string_or_null(test.problem);
        json_.key("callSites").begin_array();
        for (const verify::SiteReached& reached : test.sites) {
            json_.begin_object().key("id").string(id_of(reached.site));
            json_.key("evidence").string(evidence.at(static_cast<std::size_t>(reached.evidence)));
            json_.key("detail").string_or_null(reached.detail);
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

    [[nodiscard]] std::string id_of(reach::SiteId site) const {
        return site_id(findings_.program, findings_.sites[site]);
    }

    const findings::Findings& findings_;
    JsonWriter& json_;
};

}  // namespace

std::string verification_json(const verify::Verification& verification, const findings::Findings& findings,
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

}  // namespace fika::report
