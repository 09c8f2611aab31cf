#include "fika/report/html/html.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/evidence/findings/paths.hpp"
#include "fika/report/display/gates.hpp"
#include "fika/report/display/names.hpp"
#include "fika/report/display/source_files.hpp"
#include "fika/report/json/call_sites.hpp"
#include "fika/support/base/strings.hpp"
#include "packed_text.hpp"
#include "page.hpp"

namespace fika::report {
namespace {

constexpr findings::PathLimits page_paths{.paths = 5, .stops = 40};
constexpr std::size_t most_tests_of_a_kind = 50;
/// The page speaks of verdicts alone, so that each thing has one word.
constexpr GateWords page_words{"new call", "covered"};

/// A JSON array with no spaces, since sites are most of the page. It is filled alongside others.
struct PageTable {
    PageTable() { json.begin_array(JsonWriter::Layout::compact); }
    const std::string& finish() {
        json.end_array();
        return text;
    }

    std::string text;
    JsonWriter json{text};
};

/// The tables that page/model.js reads. Texts are indexes into `texts`, and line 0 is no line.
class PageTables {
public:
    explicit PageTables(const Analysis& analysis)
        : analysis_(analysis),
          findings_(analysis.overview.findings()),
          program_(findings_.program),
          method_texts_(program_.method_count()),
          files_(program_) {
        // Where not all source fits, the files that were added first are kept.
        for (const reach::Site& site : findings_.sites) {
            if (!site.is_covered()) files_.add(site.caller());
        }
        add_sites();
        add_files(analysis.context);
    }

    void write(JsonWriter& json) {
        json.key("texts").raw(texts_.finish());
        json.key("sites").raw(sites_.finish());
        json.key("routes").raw(routes_.finish());
        json.key("tests").raw(tests_.finish());
        json.key("files").raw(sources_.finish());
    }

private:
    std::size_t text(std::string_view value) {
        const auto [known, added] = text_ids_.try_emplace(std::string(value), text_ids_.size());
        if (added) texts_.json.string(value);
        return known->second;
    }

    std::size_t text(program::MethodId method) {
        std::optional<std::size_t>& known = method_texts_[method];
        if (!known) known = text(signature(program_, program_[method]));
        return *known;
    }

    void add_sites() {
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
            JsonWriter& row = sites_.json.begin_array();
            row.number(text(before_last(full_id, '@'))).number(text(after_last(full_id, '@')));
            row.number(text(target_signature(program_, site)));
            row.number(text(dependency ? *dependency : unnamed_dependency));
            row.number(text(site.caller())).number(files_.add(site.caller()).index()).number(site.line.value_or(0));
            for (const std::string_view word :
                 {word_for(site.kind), word_for(site.coverage.verdict), site.coverage.reason, site.coverage.test})
                row.number(text(word));
            row.number(static_cast<std::size_t>(analysis_.overview.novelty(id))).number(route_count_ - 1);
            row.number(add_tests(site));
            if (analysis_.overview.has_modules()) {
                row.number(text(module_name(findings_.module(id))));
                row.number(text(name_of(findings_.attribution.usage(id).scope)));
            }
            row.end_array();
        }
    }

    /// Those that reached the dependency, a mock or neither: each a count, then the first names. Many sites share a
    /// row.
    std::size_t add_tests(const reach::Site& site) {
        const coverage::RecordedRuns* runs = analysis_.overview.basis().recorded;
        const findings::CallTests tests =
            runs != nullptr ? findings::tests_of(program_, site, *runs) : findings::CallTests();
        PageTable row;
        for (const auto* names : {&tests.real, &tests.mocked, &tests.others}) {
            row.json.begin_array().number(names->size());
            for (std::size_t at = 0; at < std::min(names->size(), most_tests_of_a_kind); ++at)
                row.json.number(text((*names)[at]));
            row.json.end_array();
        }
        const auto [known, added] = test_rows_.try_emplace(row.finish(), test_rows_.size());
        if (added) tests_.json.raw(trim(row.text));
        return known->second;
    }

    /// The sites of one method share it, so a path's last stop has a line only if that is not the site's.
    void add_route(const reach::Site& site) {
        ++route_count_;
        JsonWriter& json = routes_.json.begin_array();
        json.number(findings_.entry_points(site).size()).number(findings_.paths_truncated(site) ? 1 : 0).begin_array();
        for (const findings::ShownPath& path : paths_to(findings_, site, page_paths)) {
            json.begin_array();
            for (const findings::ShownPath::Stop& stop : path.stops) {
                json.begin_array().number(text(stop.method)).number(files_.add(stop.method).index());
                const bool is_site = &stop == &path.stops.back() && stop.line == site.line &&
                                     files_[stop.method] == files_[site.caller()];
                json.number(is_site ? 0 : stop.line.value_or(0))
                    .number(text(verb_for(stop.kind)))
                    .number(stop.skipped_after)
                    .end_array();
            }
            json.end_array();
        }
        json.end_array().end_array();
    }

    /// Each is a path and its packed text: null if it was not found, and false if it does not fit.
    void add_files(const Context& context) {
        const auto found = context.workers.map(files_.size(), [&](std::size_t at) {
            const auto file = files_.read(FileId(at), *analysis_.sources);
            const auto path = file ? repository_path(*file, analysis_.roots) : std::nullopt;
            return std::pair(path.value_or(files_.qualified_path(FileId(at))), file ? packed_text(file->text) : "");
        });
        const Limit& limit = context.limits.report_source;
        std::size_t bytes = 0;
        std::size_t left_out = 0;
        for (const auto& [path, packed] : found) {
            const bool fits = !limit.exceeded_by(bytes + packed.size());
            bytes += fits ? packed.size() : 0;
            left_out += fits ? 0 : 1;
            JsonWriter& row = sources_.json.begin_array().string(path);
            (fits || packed.empty() ? row.string_or_null(packed) : row.boolean(false)).end_array();
        }
        if (left_out > 0) {
            context.diagnostics.add("report-source", "--html",
                                    fmt::format("the report leaves out the text of {}. Raise --limit {} to have all",
                                                counted(left_out, "source file"), limit.name));
        }
    }

    const Analysis& analysis_;
    const findings::Findings& findings_;
    const program::Program& program_;
    HashMap<std::string, std::size_t> text_ids_;
    IdVector<program::MethodId, std::optional<std::size_t>> method_texts_;
    SourceFiles files_;
    PageTable texts_;
    PageTable sites_;
    PageTable routes_;
    PageTable tests_;
    HashMap<std::string, std::size_t> test_rows_;
    PageTable sources_;
    std::size_t route_count_ = 0;
};

void write_next_methods(JsonWriter& json, const findings::Overview& overview) {
    json.key("next").begin_array(JsonWriter::Layout::compact);
    for (const findings::Priority* method : overview.next_to_test().shown) {
        json.begin_array().string(word_for(method->gain)).begin_array();
        for (const reach::SiteId id : method->sites) json.number(id.index());
        json.end_array().end_array();
    }
    json.end_array();
}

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

void write_html(OutputFile& file, const Analysis& analysis) {
    std::string data;
    JsonWriter json(data);
    json.begin_object();
    json.key("title").string(analysis.title);
    json.key("inputs").begin_array();
    for (const Note& note : analysis.inputs) json.begin_array().string(note.subject).string(note.text).end_array();
    json.end_array();
    json.key("gates").begin_array();
    for (const GateVerdict& verdict : gate_verdicts(analysis.overview, page_words))
        json.begin_object().key("passed").boolean(verdict.passed).key("text").string(verdict.text).end_object();
    json.end_array();
    json.key("recordCommand").string_or_null(analysis.overview.basis().has_coverage ? "" : analysis.record_command);
    json.key("hasExcluded").boolean(analysis.overview.basis().exclusion != nullptr);
    write_next_methods(json, analysis.overview);
    json.key("unused").strings(analysis.overview.unused_dependencies());
    json.key("blindSpots").number(analysis.overview.blind_spots());
    PageTables(analysis).write(json);
    write_diagnostics(json, analysis.context.diagnostics.sorted());
    json.end_object();

    file.write(page::before_data);
    file.write(inert_in_script(data));
    file.write(page::after_data);
}

}  // namespace fika::report
