#include "fika/report/json/summary.hpp"

#include "fika/report/display/names.hpp"
#include "fika/report/json/call_sites.hpp"

namespace fika::report {
namespace {

void write_culprits(JsonWriter& json, const findings::Findings& findings, std::span<const reach::SiteId> ids) {
    const program::Program& program = findings.program;
    json.key("callSites").begin_array();
    for (const reach::SiteId id : ids) {
        const reach::Site& site = findings.sites[id];
        json.begin_object();
        write_site_keys(json, program, site);
        json.key("coverage").string(word_for(site.coverage.verdict));
        json.end_object();
    }
    json.end_array();
}

void write_gates(JsonWriter& json, const findings::Outcome& outcome, const findings::Findings& findings) {
    if (!outcome.share && !outcome.baseline) return;
    json.key("gates").begin_object();
    json.key("passed").boolean(outcome.passed());
    if (const auto& check = outcome.share) {
        json.key("failUnder").begin_object();
        json.key("passed").boolean(check->passed());
        json.key("percent").raw(check->required.text());
        json.key("shortfall").number(check->shortfall);
        write_culprits(json, findings, check->passed() ? std::vector<reach::SiteId>() : ranked_untested(findings));
        json.end_object();
    }
    if (const auto& check = outcome.baseline) {
        json.key("baseline").begin_object();
        json.key("passed").boolean(check->passed());
        json.key("new").number(check->added);
        json.key("accepted").number(check->accepted);
        json.key("obsolete").number(check->obsolete);
        json.key("failures").begin_array();
        for (const findings::Excess& excess : check->excesses) {
            json.begin_object().key("new").number(excess.added());
            write_culprits(json, findings, excess.sites);
            json.end_object();
        }
        json.end_array().end_object();
    }
    json.end_object();
}

}  // namespace

std::string summary_json(const Summary& summary, std::span<const Diagnostic> diagnostics) {
    const reach::Attribution& attribution = summary.findings.attribution;
    std::string text;
    JsonWriter json(text);
    json.begin_object();
    json.key("schemaVersion").number(1);
    json.key("summary").begin_object();
    write_tally(json, attribution.total);
    json.end_object();
    json.key("dependencies").begin_array();
    for (const reach::DependencyId id : ranked_dependencies(attribution)) {
        json.begin_object().key("dependency").optional(attribution.dependencies[id].name);
        write_tally(json, attribution.dependencies[id].sites);
        json.end_object();
    }
    json.end_array();
    write_gates(json, summary.gates, summary.findings);
    json.key("files").begin_array();
    for (const Note& file : summary.files) json.string(file.subject);
    json.end_array();
    write_diagnostics(json, diagnostics);
    json.end_object();
    return text;
}

}  // namespace fika::report
