#include "fika/report/html/html.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/report/display/gates.hpp"
#include "fika/report/display/names.hpp"
#include "fika/report/display/source_files.hpp"
#include "fika/report/display/trails.hpp"
#include "fika/report/json/call_sites.hpp"
#include "fika/support/base/strings.hpp"
#include "packed_text.hpp"
#include "page.hpp"

namespace fika::report {
namespace {

constexpr TrailLimits page_trails{.paths = 5, .stops = 40};

/// A JSON array with no spaces, since sites are most of the page.
class CompactList {
public:
    template <typename... Items>
    CompactList& add(const Items&... items) {
        (add_one(items), ...);
        return *this;
    }
    [[nodiscard]] std::string json() const { return '[' + items_ + ']'; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    void add_one(std::size_t number) { add_one(std::to_string(number)); }
    void add_one(const CompactList& list) { add_one(list.json()); }
    void add_one(const std::string& json) { items_.append(size_++ > 0 ? "," : "").append(json); }

    std::string items_;
    std::size_t size_ = 0;
};

/// The tables that page/model.js reads. Texts are indexes into `texts`, and line 0 is no line.
class PageTables {
public:
    PageTables(const HtmlInputs& inputs, const Context& context)
        : inputs_(inputs),
          findings_(inputs.findings),
          program_(findings_.program),
          method_texts_(program_.method_count()),
          files_(program_) {
        // Where not all source fits, the files that were added first are kept.
        for (const reach::Site& site : findings_.sites) {
            if (!site.is_covered()) files_.add(site.caller());
        }
        add_sites();
        add_files(context);
    }

    void write(JsonWriter& json) const {
        json.key("texts").raw(texts_.json());
        json.key("sites").raw(sites_.json());
        json.key("routes").raw(routes_.json());
        json.key("files").raw(sources_.json());
    }

private:
    std::size_t text(std::string_view value) {
        const auto [known, added] = text_ids_.try_emplace(std::string(value), texts_.size());
        if (added) texts_.add(json_string(value));
        return known->second;
    }

    std::size_t text(program::MethodId method) {
        std::optional<std::size_t>& known = method_texts_[method];
        if (!known) known = text(signature(program_, program_[method]));
        return *known;
    }

    void add_sites() {
        const auto novelty = inputs_.gates.novelty(findings_.sites.size());
        const reach::Site* previous = nullptr;
        for (std::size_t at = 0; at < findings_.sites.size(); ++at) {
            const reach::SiteId id(at);
            const reach::Site& site = findings_.sites[id];
            const auto caller = &reach::SiteCopy::caller;
            if (previous == nullptr || !std::ranges::equal(site.copies, previous->copies, {}, caller, caller))
                add_route(site);
            previous = &site;

            const std::string full_id = site_id(program_, site);
            const std::optional<std::string>& dependency = findings_.attribution[id].name;
            CompactList row;
            row.add(text(before_last(full_id, '@')));
            row.add(text(after_last(full_id, '@')));
            row.add(text(target_signature(program_, site)));
            row.add(text(dependency ? *dependency : unnamed_dependency));
            row.add(text(site.caller()), files_.add(site.caller()).index(), site.line.value_or(0));
            for (const std::string_view word :
                 {word_for(site.kind), word_for(site.coverage.verdict), site.coverage.reason})
                row.add(text(word));
            sites_.add(row.add(static_cast<std::size_t>(novelty[id]), routes_.size() - 1));
        }
    }

    /// The sites of one method share it, so the page takes the line of a trail's last stop from the site.
    void add_route(const reach::Site& site) {
        CompactList trails;
        for (const Trail& trail : trails_to(findings_, site, page_trails)) {
            CompactList stops;
            for (const Trail::Stop& stop : trail.stops) {
                CompactList row;
                row.add(text(stop.method), files_.add(stop.method).index(), stop.line.value_or(0));
                stops.add(row.add(text(verb_for(stop.kind)), stop.skipped_after));
            }
            trails.add(stops);
        }
        const std::size_t truncated = findings_.paths_truncated(site) ? 1 : 0;
        routes_.add(CompactList().add(findings_.entry_points(site).size(), truncated, trails));
    }

    /// Each is a path and its packed text: null if it was not found, and false if it does not fit.
    void add_files(const Context& context) {
        const auto found = context.workers.map(files_.size(), [&](std::size_t at) {
            const auto file = files_.read(FileId(at), inputs_.sources);
            const auto path = file ? repository_path(*file, inputs_.roots) : std::nullopt;
            return std::pair(path.value_or(files_.package_path(FileId(at))), file ? packed_text(file->text) : "");
        });
        const Limit& limit = context.limits.report_source;
        std::size_t bytes = 0;
        std::size_t left_out = 0;
        for (const auto& [path, packed] : found) {
            const bool fits = !limit.exceeded_by(bytes + packed.size());
            bytes += fits ? packed.size() : 0;
            left_out += fits ? 0 : 1;
            sources_.add(CompactList().add(json_string(path), packed.empty() ? "null"
                                                              : fits         ? '"' + packed + '"'
                                                                             : "false"));
        }
        if (left_out > 0) {
            context.diagnostics.add("report-source", "--html",
                                    fmt::format("the report leaves out the text of {}. Raise --limit {} to have all",
                                                counted(left_out, "source file"), limit.name));
        }
    }

    const HtmlInputs& inputs_;
    const findings::Findings& findings_;
    const program::Program& program_;
    HashMap<std::string, std::size_t> text_ids_;
    IdVector<program::MethodId, std::optional<std::size_t>> method_texts_;
    SourceFiles files_;
    CompactList texts_;
    CompactList sites_;
    CompactList routes_;
    CompactList sources_;
};

/// In JSON a `<` stands only in strings. Without any, no text can end the script element or begin a comment.
std::string inert_in_script(std::string_view json) {
    std::string safe;
    safe.reserve(json.size());
    for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
        safe.append(json.substr(0, at)).append("\\u003c");
        json.remove_prefix(at + 1);
    }
    return safe.append(json);
}

}  // namespace

void write_html(OutputFile& file, const HtmlInputs& inputs, const Context& context) {
    std::string data;
    JsonWriter json(data);
    json.begin_object();
    json.key("title").string(inputs.title);
    json.key("inputs").begin_array();
    for (const Note& note : inputs.inputs) json.begin_array().string(note.subject).string(note.text).end_array();
    json.end_array();
    json.key("gates").begin_array();
    for (const GateVerdict& verdict : gate_verdicts(inputs.gates, inputs.findings.attribution.total))
        json.begin_object().key("passed").boolean(verdict.passed).key("text").string(verdict.text).end_object();
    json.end_array();
    json.key("unused").strings(inputs.unused_dependencies);
    json.key("blindSpots").number(inputs.findings.graph.unresolved_reflection().size());
    PageTables(inputs, context).write(json);
    write_diagnostics(json, context.diagnostics.sorted());
    json.end_object();

    file.write(page::before_data);
    file.write(inert_in_script(data));
    file.write(page::after_data);
}

}  // namespace fika::report
