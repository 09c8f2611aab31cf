#include "fika/report/json/call_sites.hpp"
#include "fika/report/json/commands.hpp"

namespace fika::report {
namespace {

void write_failing_sites(JsonWriter& json, const findings::Findings& findings, std::span<const reach::SiteId> ids) {
    const program::Program& program = findings.program;
    json.key("callSites").begin_array();
    for (const reach::SiteId id : ids) {
        const reach::Site& site = findings.sites[id];
        json.begin_object();
        write_site_keys(json, program, site);
        json.key("module").string_or_null(findings.module(id).name);
        json.key("coverage").string(word_for(site.coverage.verdict));
        if (!site.coverage.test.empty()) json.key("nearestTest").string(site.coverage.test);
        json.end_object();
    }
    json.end_array();
}

void write_gates(JsonWriter& json, const findings::Overview& overview) {
    const findings::Outcome& outcome = overview.gates();
    const findings::Findings& findings = overview.findings();
    if (!outcome.share && !outcome.baseline) return;
    json.key("gates").begin_object();
    json.key("passed").boolean(outcome.passed());
    if (const auto& check = outcome.share) {
        json.key("failUnder").begin_object();
        json.key("passed").boolean(check->passed());
        json.key("percent").raw(check->required.text());
        json.key("shortfall").number(check->shortfall);
        write_failing_sites(json, findings, check->passed() ? std::vector<reach::SiteId>() : overview.untested().shown);
        json.end_object();
    }
    if (const auto& check = outcome.baseline) {
        json.key("baseline").begin_object();
        json.key("passed").boolean(check->passed());
        json.key("new").number(check->added);
        json.key("accepted").number(check->accepted);
        json.key("obsolete").number(check->obsolete);
        json.key("movedMethods").number(check->moved_methods);
        json.key("failures").begin_array();
        for (const findings::Excess& excess : check->excesses) {
            json.begin_object().key("new").number(excess.added());
            write_failing_sites(json, findings, excess.sites);
            json.end_object();
        }
        json.end_array().end_object();
    }
    json.end_object();
}

void write_modules(JsonWriter& json, const findings::Overview& overview) {
    const program::Program& program = overview.findings().program;
    const auto class_paths = overview.class_paths();
    json.key("modules").begin_array();
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        const program::ModuleId id(at);
        json.begin_object().key("name").string_or_null(program[id].name);
        json.key("folder").string_or_null(program[id].folder.native());
        write_tally(json, overview.tally(id));
        json.key("dependencies").begin_array();
        for (const auto& [dependency, name, sites] : class_paths[id]) {
            const program::Artifact& artifact = program[dependency.artifact];
            json.begin_object(JsonWriter::Layout::one_line).key("name").string_or_null(name);
            json.key("path").string(artifact.root.location());
            json.key("scope").string(name_of(dependency.scope));
            json.key("isModule").boolean(static_cast<bool>(artifact.module));
            write_tally(json, sites);
            json.end_object();
        }
        json.end_array().end_object();
    }
    json.end_array();
}

void write_next_to_test(JsonWriter& json, const findings::Overview& overview) {
    const findings::Findings& findings = overview.findings();
    const program::Program& program = findings.program;
    json.key("testNext").begin_array();
    for (const findings::Priority* method : overview.next_to_test().shown) {
        json.begin_object(JsonWriter::Layout::one_line)
            .key("caller")
            .string(signature(program, program[method->method]));
        json.key("entryPoint")
            .string_or_null(method->entry_point ? signature(program, program[method->entry_point]) : "");
        json.key("gain").string(word_for(method->gain));
        json.key("callSites").begin_array();
        for (const reach::SiteId id : method->sites) json.string(site_id(program, findings.sites[id]));
        json.end_array().end_object();
    }
    json.end_array();
}

}  // namespace

std::string summary_json(const Analysis& analysis) {
    const findings::Overview& overview = analysis.overview;
    JsonDocument json;
    json.key("summary").begin_object();
    write_tally(json, overview.total());
    json.end_object();
    if (const findings::Exclusion* exclusion = overview.basis().exclusion) {
        write_tally(json.key("excluded").begin_object(), exclusion->tally);
        json.end_object();
    }
    json.key("dependencies").begin_array();
    for (const auto& [name, sites] : overview.dependencies().shown) {
        json.begin_object().key("dependency").optional(name);
        write_tally(json, sites);
        json.end_object();
    }
    json.end_array();
    write_modules(json, overview);
    write_next_to_test(json, overview);
    write_gates(json, overview);
    json.key("files").begin_array();
    for (const Note& file : analysis.files) json.string(file.subject);
    json.end_array();
    write_gaps(json, analysis.context.diagnostics.gaps());
    return json.finish(analysis.context.diagnostics.sorted());
}

}  // namespace fika::report
