#include "fika/report/sarif/sarif.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/core.h>

#include "fika/report/display/names.hpp"
#include "fika/report/display/source_files.hpp"
#include "fika/report/display/summary.hpp"
#include "fika/report/display/trails.hpp"
#include "fika/support/base/json_file.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

// GitHub refuses a run with more results, keeps no more steps of one result, and takes 10 MB after compression.
constexpr std::size_t most_results = 25'000;
constexpr std::size_t most_steps_of_a_result = 1'000;
constexpr std::size_t most_steps = 200'000;

struct Rule {
    std::string_view id;
    std::string_view level;
    std::string_view title;
    std::string_view description;
    std::string_view help;
};

constexpr std::array<Rule, 2> sarif_rules{{
    {"uncovered-dependency-call", "warning", "No test runs this call into a dependency",
     "The coverage data records no run of this call, so the tests would not notice if the dependency changed.",
     "Write a test that calls the method at the start of a code flow, and follows that flow down to the call."},
    {"unknown-dependency-call", "note", "No test is known to run this call into a dependency",
     "The coverage data cannot tell whether this call ran.",
     "JaCoCo's .exec file, from the same classes, settles most of these. A method reference stays unknown."},
}};

/// `{"text": …}`. SARIF reads `{0}` as a placeholder and `[a](b)` as a link.
std::string sarif_message(std::string_view raw) {
    const bool may_link = contains(raw, "](");
    std::string text;
    for (const char character : printable(raw)) {
        if (character == '{' || character == '}') text += character;
        if (may_link && (character == '[' || character == ']' || character == '\\')) text += '\\';
        text += character;
    }
    return R"({"text": )" + json_string(text) + '}';
}

class ResultWriter {
public:
    ResultWriter(const SarifInputs& inputs, const Path& output, const Context& context)
        : inputs_(inputs),
          findings_(inputs.findings),
          program_(findings_.program),
          digests_(findings::digests(inputs.fingerprints)),
          novelty_(inputs.gates.novelty(findings_.sites.size())),
          ids_(ranked_untested(findings_)),
          files_(program_) {
        std::stable_partition(ids_.begin(), ids_.end(),
                              [&](reach::SiteId id) { return novelty_[id] != findings::Novelty::none; });
        if (ids_.size() > most_results) {
            context.diagnostics.add("sarif-truncated", output,
                                    fmt::format("it holds the first {} of {} untested calls, as GitHub takes no more. "
                                                "call_sites.json has all",
                                                with_commas(most_results), with_commas(ids_.size())));
            ids_.resize(most_results);
        }
        const std::size_t steps = std::min(most_steps_of_a_result, most_steps / std::max<std::size_t>(size(), 1));
        trails_ = context.workers.map(size(), [&](std::size_t at) {
            return trails_to(findings_, findings_.sites[ids_[at]], {.paths = steps, .stops = steps});
        });
        place_files(output, context);
    }

    [[nodiscard]] std::size_t size() const { return ids_.size(); }

    void write(JsonWriter& json, std::size_t at) const {
        const reach::SiteId id = ids_[at];
        const reach::Site& site = findings_.sites[id];
        const std::size_t rule = site.coverage.verdict == coverage::Verdict::uncovered ? 0 : 1;
        const bool is_new = novelty_[id] != findings::Novelty::none;
        json.begin_object();
        json.key("ruleId").string(sarif_rules.at(rule).id);
        json.key("ruleIndex").number(rule);
        json.key("level").string(is_new ? "error" : sarif_rules.at(rule).level);
        json.key("message").raw(sarif_message(describe(id, trails_[at])));
        json.key("locations").begin_array().begin_object();
        json.key("physicalLocation").raw(physical(site.caller(), site.line));
        json.key("logicalLocations")
            .raw(fmt::format(R"([{{"fullyQualifiedName": {}, "kind": "member"}}])",
                             json_string(signature(program_, program_[site.caller()]))));
        json.end_object().end_array();
        // GitHub matches alerts by the second key alone, and would otherwise fill it with a hash of the text.
        json.key("partialFingerprints")
            .raw(fmt::format(R"({{"callSite/v1": "{0}", "primaryLocationLineHash": "{0}"}})", digests_[id]));
        if (inputs_.gates.baseline) json.key("baselineState").string(is_new ? "new" : "unchanged");
        if (!trails_[at].empty()) {
            json.key("codeFlows").begin_array();
            for (const Trail& trail : trails_[at]) write_flow(json, trail, site);
            json.end_array();
        }
        json.key("properties").begin_object();
        json.key("callSite").string(site_id(program_, site));
        json.key("dependency").optional(findings_.attribution[id].name);
        json.key("reason").string(site.coverage.reason);
        json.key("paths").number(findings_.entry_points(site).size());
        json.end_object().end_object();
    }

private:
    void place_files(const Path& output, const Context& context) {
        for (std::size_t at = 0; at < size(); ++at) {
            files_.add(findings_.sites[ids_[at]].caller());
            for (const Trail& trail : trails_[at]) {
                for (const Trail::Stop& stop : trail.stops) files_.add(stop.method);
            }
        }
        const auto paths = context.workers.map(files_.size(), [&](std::size_t at) {
            const auto file = files_.read(FileId(at), inputs_.sources);
            return file ? repository_path(*file, inputs_.roots) : std::nullopt;
        });
        for (std::size_t at = 0; at < paths.size(); ++at) {
            artifacts_.add(fmt::format(R"({{"uri": "{}", "uriBaseId": "{}"}})",
                                       percent_encoded(paths[at].value_or(files_.package_path(FileId(at))), "/"),
                                       paths[at] ? "SRCROOT" : "PACKAGEROOT"));
        }
        if (const auto lost = static_cast<std::size_t>(std::ranges::count_if(paths, std::logical_not()))) {
            context.diagnostics.add("sarif-location", output,
                                    fmt::format("the repository was not found to hold {}, so paths begin at the "
                                                "package there. Name the source folders with --sources",
                                                counted(lost, "source file")));
        }
    }

    /// GitHub needs a line, so a class without line numbers gets the first.
    [[nodiscard]] std::string physical(program::MethodId method, std::optional<classfile::Line> line) const {
        return fmt::format(R"({{"artifactLocation": {}, "region": {{"startLine": {}}}}})", artifacts_[files_[method]],
                           std::max<classfile::Line>(line.value_or(1), 1));
    }

    [[nodiscard]] std::string brief(program::MethodId method) const {
        return short_signature(signature(program_, program_[method]));
    }

    [[nodiscard]] std::string describe(reach::SiteId id, const std::vector<Trail>& trails) const {
        const reach::Site& site = findings_.sites[id];
        const std::optional<std::string>& dependency = findings_.attribution[id].name;
        return fmt::format("No test {} this call of {}{}. {}",
                           site.coverage.verdict == coverage::Verdict::uncovered ? "runs" : "is known to run",
                           short_signature(target_signature(program_, site)), dependency ? " in " + *dependency : "",
                           trails.empty()
                               ? "No public method leads here."
                               : fmt::format("A test can get here from {}.", brief(trails[0].stops[0].method)));
    }

    void write_flow(JsonWriter& json, const Trail& trail, const reach::Site& site) const {
        json.raw(R"({"threadFlows": [{"locations": [)");
        for (std::size_t at = 0; at < trail.stops.size(); ++at) {
            const Trail::Stop& stop = trail.stops[at];
            const std::string next = at + 1 == trail.stops.size() ? short_signature(target_signature(program_, site))
                                                                  : brief(trail.stops[at + 1].method);
            const std::string action = stop.skipped_after == 0
                                           ? std::string(verb_for(stop.kind))
                                           : fmt::format("leads through {} to", counted(stop.skipped_after, "method"));
            json.more(fmt::format(R"({}{{"location": {{"physicalLocation": {}, "message": {}}}}})", at > 0 ? ", " : "",
                                  physical(stop.method, stop.line),
                                  sarif_message(fmt::format("{} {} {}", brief(stop.method), action, next))));
        }
        json.more("]}]}");
    }

    const SarifInputs& inputs_;
    const findings::Findings& findings_;
    const program::Program& program_;
    IdVector<reach::SiteId, std::string> digests_;
    IdVector<reach::SiteId, findings::Novelty> novelty_;
    std::vector<reach::SiteId> ids_;
    std::vector<std::vector<Trail>> trails_;
    SourceFiles files_;
    IdVector<FileId, std::string> artifacts_;
};

void write_tool(JsonWriter& json, std::string_view version) {
    json.key("tool").begin_object().key("driver").begin_object();
    json.key("name").string("fika-api-finder");
    json.key("semanticVersion").string(version);
    json.key("rules").begin_array();
    for (const Rule& rule : sarif_rules) {
        json.begin_object();
        json.key("id").string(rule.id);
        json.key("shortDescription").raw(sarif_message(rule.title));
        json.key("fullDescription").raw(sarif_message(rule.description));
        json.key("help").raw(sarif_message(rule.help));
        json.key("defaultConfiguration").begin_object().key("level").string(rule.level).end_object();
        json.end_object();
    }
    json.end_array().end_object().end_object();
}

void write_invocation(JsonWriter& json, std::span<const Diagnostic> diagnostics) {
    constexpr std::size_t most_notifications = 1'000;
    json.key("invocations").begin_array().begin_object();
    json.key("executionSuccessful").boolean(true);
    json.key("toolExecutionNotifications").begin_array();
    for (const Diagnostic& diagnostic : diagnostics.first(std::min(diagnostics.size(), most_notifications))) {
        json.begin_object();
        json.key("descriptor").begin_object().key("id").string(diagnostic.code).end_object();
        json.key("message").raw(sarif_message(diagnostic.location + ": " + diagnostic.message));
        json.end_object();
    }
    json.end_array().end_object().end_array();
}

}  // namespace

void write_sarif(OutputFile& file, const SarifInputs& inputs, const Context& context) {
    const ResultWriter results(inputs, file.path().filename(), context);
    JsonFile json(file);
    json.begin_object();
    json.key("$schema").string(
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json.key("version").string("2.1.0");
    json.key("runs").begin_array().begin_object();
    write_tool(json, inputs.version);
    json.key("originalUriBaseIds").begin_object();
    json.key("SRCROOT").raw(R"({"description": {"text": "The root of the repository or project."}})");
    json.key("PACKAGEROOT").raw(R"({"description": {"text": "The folder of the file's unnamed package."}})");
    json.end_object();
    write_invocation(json, context.diagnostics.sorted());
    json.key("results");
    json.array(results.size(), context.workers, [&](JsonWriter& item, std::size_t at) { results.write(item, at); });
    json.end_object().end_array().end_object();
    json.flush();
}

}  // namespace fika::report
