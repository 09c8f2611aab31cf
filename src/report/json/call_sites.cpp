#include "fika/report/json/call_sites.hpp"

#include <algorithm>

#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/support/base/json_file.hpp"

namespace fika::report {
namespace {

class SiteWriter {
public:
    SiteWriter(const findings::Findings& findings, const SiteListing& listing)
        : findings_(findings), listing_(listing), program_(findings.program), signatures_(program_) {}

    void write(JsonWriter& json, reach::SiteId id) const {
        const reach::Site& site = findings_.sites[id];
        json.begin_object();
        json.key("id").string(site_id(program_, site));
        write_place(json, site.caller(), site.line);
        json.key("target").string(target_signature(program_, site));
        json.key("kind").string(word_for(site.kind));
        json.key("dependency").optional(findings_.attribution[id].name);
        json.key("scope").string(name_of(findings_.attribution.usage(id).scope));
        json.key("coverage").string(word_for(site.coverage.verdict));
        json.key("reason").string(site.coverage.reason);
        if (!site.coverage.test.empty())
            json.key(site.is_covered() ? "test" : "nearestTest").string(site.coverage.test);
        if (listing_.is_excluded[id.index()]) json.key("excluded").boolean(true);
        write_entry_points(json, site);
        if (site.copies.size() > 1) write_copies(json, site);
        json.end_object();
    }

    void write(JsonWriter& json, const callgraph::UnresolvedReflection& call) const {
        json.begin_object();
        json.key("id").string(location_id(program_, {call.method->id, call.offset}));
        write_place(json, findings_.graph.holders(call.method->id).front(),
                    source::place_of(program_, *call.method, call.offset).line);
        json.key("api").string(signature(program_, call.api, call.method->owner));
        json.end_object();
    }

private:
    void write_place(JsonWriter& json, program::MethodId caller, std::optional<classfile::Line> line) const {
        json.key("module").string_or_null(program_[program_[caller].owner->module()].name);
        json.key("caller").raw(signatures_[caller]);
        json.key("file").string(file_of(caller));
        json.key("line").optional(line);
    }

    [[nodiscard]] std::string file_of(program::MethodId caller) const {
        const program::Class& owner = *program_[caller].owner;
        return (source::is_regenerated(owner) ? *source::place_of(program_, program_[caller]).file : owner)
            .source_path();
    }

    void write_entry_points(JsonWriter& json, const reach::Site& site) const {
        const std::vector<program::MethodId> all = findings_.entry_points(site);
        const std::size_t listed = std::min(all.size(), listing_.most_entry_points);
        json.key("entryPoints").begin_array();
        for (std::size_t at = 0; at < listed; ++at) json.raw(signatures_[all[at]]);
        json.end_array();
        if (listed < all.size()) json.key("entryPointsLeftOut").number(all.size() - listed);
        if (listed < all.size() || findings_.paths_truncated(site)) json.key("pathsTruncated").boolean(true);
    }

    void write_copies(JsonWriter& json, const reach::Site& site) const {
        const std::vector<program::CodeLocation> locations = site.locations();
        if (locations.size() == 1) return;
        json.key("copies").begin_array();
        for (const program::CodeLocation location : locations) json.string(location_id(program_, location));
        json.end_array();
    }

    const findings::Findings& findings_;
    const SiteListing& listing_;
    const program::Program& program_;
    JsonSignatures signatures_;
};

}  // namespace

void write_call_sites(OutputFile& file, const findings::Findings& findings, const SiteListing& listing,
                      const Context& context) {
    const SiteWriter writer(findings, listing);
    JsonFile json(file);
    json.begin_object();
    json.key("schemaVersion").number(1);
    json.key("summary").begin_object();
    write_tally(json, findings.attribution.total);
    json.end_object();
    json.key("callSites");
    json.array(findings.sites.size(), context.workers,
               [&](JsonWriter& item, std::size_t at) { writer.write(item, reach::SiteId(at)); });
    json.key("unresolvedReflection").begin_array();
    for (const callgraph::UnresolvedReflection& call : findings.graph.unresolved_reflection()) writer.write(json, call);
    json.end_array();
    write_gaps(json, context.diagnostics.gaps());
    write_diagnostics(json, context.diagnostics.sorted());
    json.end_object();
    json.flush();
}

void write_site_keys(JsonWriter& json, const program::Program& program, const reach::Site& site) {
    json.key("id").string(site_id(program, site));
    json.key("caller").string(signature(program, program[site.caller()]));
    json.key("file").string(program[site.caller()].owner->source_path());
    json.key("line").optional(site.line);
    json.key("target").string(target_signature(program, site));
}

void write_tally(JsonWriter& json, const reach::Tally& tally) {
    json.key("callSites").number(tally.total());
    json.key("covered").number(tally.covered);
    json.key("uncovered").number(tally.uncovered);
    json.key("unknown").number(tally.unknown);
}

void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics) {
    json.key("diagnostics").begin_array();
    for (const Diagnostic& diagnostic : diagnostics) {
        json.begin_object();
        json.key("code").string(diagnostic.code);
        json.key("location").string(diagnostic.location);
        json.key("message").string(diagnostic.message);
        json.end_object();
    }
    json.end_array();
}

}  // namespace fika::report
