#include "session.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "fika/evidence/excerpts/proportion.hpp"
#include "fika/evidence/excerpts/some_records.hpp"
#include "fika/evidence/reach/find_sites.hpp"
#include "fika/model/gaps/stale_classes.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/environment.hpp"

namespace fika::cli {
namespace {

constexpr unsigned most_threads = 256;

Limits limits_from(const InputOptions& options) {
    Limits limits;
    for (const std::string& assignment : options.limits) limits.set(assignment);
    return limits;
}

Verbosity verbosity_of(const InputOptions& options) {
    return options.quiet ? Verbosity::quiet : options.verbose ? Verbosity::verbose : Verbosity::normal;
}

void add_encodings(const workspace::Build& build, Encodings& encodings) {
    for (const workspace::Module& module : build.modules) {
        encodings.add(module.folder, module.encoding);
        for (const Path& folder : module.sources) encodings.add(folder, module.encoding);
        for (const Path& folder : module.test_sources) encodings.add(folder, module.encoding);
    }
}

}  // namespace

Session::Session(const InputOptions& options, Needs needs)
    : options_(options),
      needs_(std::move(needs)),
      log_(verbosity_of(options)),
      stages_(!options.quiet && platform::is_terminal(stderr)),
      context_{limits_from(options), Workers(std::min(options.jobs, most_threads)), {}, {options.encoding}},
      opener_(context_.limits) {
    if (!is_known_encoding(options.encoding)) {
        throw InputError("--encoding " + options.encoding, "this system does not know that encoding",
                         "Use a name that `iconv --list` prints, such as ISO-8859-1 or Shift_JIS");
    }
}

const Inputs& Session::inputs() {
    if (inputs_) return *inputs_;
    stages_.begin("open inputs");
    const Inputs& inputs = inputs_.emplace(open_inputs(options_, opener_, context_));
    for (const workspace::Build& build : inputs.builds) add_encodings(build, context_.encodings);
    stages_.end(counted(inputs.program.modules.size(), "module"));
    if (!options_.verbose) return inputs;

    stages_.hide_progress();
    if (!options_.options_file.empty()) log_.detail("options: " + options_.options_file);
    for (const program::ModuleInputs& module : inputs.program.modules) {
        if (!module.name.empty()) log_.detail("module: " + module.name);
        for (const archive::ClassRoot& root : module.classes) log_.detail("project: " + root.location());
        for (const auto& [root, scope] : module.class_path) {
            const std::string suffix = module.name.empty() ? "" : " (" + std::string(name_of(scope)) + ')';
            log_.detail("dependency: " + root.location() + suffix);
        }
    }
    if (inputs.program.jdk) log_.detail("JDK: " + inputs.program.jdk->home.native());
    for (const Path& path : inputs.recording ? inputs.recording->files : std::vector<Path>())
        log_.detail("recording: " + path.native());
    for (const Path& path : inputs.coverage) log_.detail("coverage: " + path.native());
    for (const Path& path : inputs.sources) log_.detail("sources: " + path.native());
    return inputs;
}

const reach::ThirdPartyRules& Session::rules() {
    if (rules_) return *rules_;
    reach::ThirdPartyRules& rules = rules_.emplace(read_third_party_rules(options_, context_.limits));
    rules.only_mapped = needs_.third_party == ThirdParty::mapped;
    rules.with_added_calls = needs_.third_party == ThirdParty::all;
    if (needs_.third_party == ThirdParty::all) rules.ignored = {};
    return rules;
}

const program::Program& Session::program() {
    if (program_) return *program_;
    program::ProgramInputs opened = inputs().program;
    opened.analyses_tests = needs_.analyses_tests;
    for (const std::string& path : needs_.test_classes) opened.add_tests({opener_.open(path), {}});
    if (needs_.program) opened = needs_.program(*this, std::move(opened));
    stages_.begin("load classes");
    const program::Program& program = program_.emplace(opened, context_);
    add_class_path_gaps(options_, inputs(), needs_, program, context_.diagnostics);
    stages_.end(counted(program.classes().size(), "class", "classes") + ", " +
                counted(program.method_count(), "method"));
    return program;
}

const callgraph::CallGraph& Session::graph() {
    if (graph_) return *graph_;
    const program::Program& loaded = program();
    stages_.begin("build call graph");
    // A test that is wrongly left out costs more than a needless one, so the graph of the tests keeps every edge.
    const callgraph::Precision precision =
        needs_.analyses_tests ? callgraph::Precision::cha : callgraph::Precision::rta;
    const callgraph::CallGraph& graph = graph_.emplace(loaded, context_, precision);
    stages_.end(counted(graph.edge_count(), "edge") + ", " +
                counted(loaded.classes_loaded_on_demand(), "library class", "library classes"));
    return graph;
}

const coverage::Coverage& Session::coverage() {
    if (coverage_) return *coverage_;
    const program::Program& loaded = program();
    if (!inputs().has_coverage() && needs_.coverage) {
        context_.diagnostics.add("no-coverage", options_.inputs.front(),
                                 "there is no coverage data, so every verdict is unknown. Run the tests with "
                                 "`fika-api-finder record`, or name their data with --recording or --jacoco");
    }
    stages_.begin("read coverage");
    const coverage::Coverage& coverage =
        coverage_.emplace(inputs().coverage, loaded, context_,
                          coverage::Checkout{inputs().builds, inputs().sources, inputs().recording.get(), upgraded_});
    stages_.end(counted(coverage.inputs().size(), "input"));
    return coverage;
}

void Session::compare_sources() {
    if (std::exchange(has_compared_sources_, true)) return;
    const program::Program& loaded = program();
    const std::vector<Path> loose(options_.sources.begin(), options_.sources.end());
    if (inputs().builds.empty() && loose.empty()) return;
    stages_.begin("compare sources");
    const bool with_tests = needs_.analyses_tests || inputs().has_coverage();
    const std::size_t files = gaps::add_stale_classes(loaded, {inputs().builds, loose, with_tests}, opener_, context_);
    stages_.end(counted(files, "file"));
}

const gaps::Gaps& Session::gaps() {
    if (gaps_) return *gaps_;
    compare_sources();
    if (needs_.coverage) coverage();
    return gaps_.emplace(program(), context_.diagnostics.gaps(), inputs().builds);
}

const reach::Sites& Session::all_sites() {
    if (all_sites_) return *all_sites_;
    const reach::ThirdPartyRules& third_party = rules();
    const coverage::Coverage& measured = coverage();
    const callgraph::CallGraph& calls = graph();
    // What holds for a jar does so whatever has become of its sources, so those are compared only for a claim.
    if (std::ranges::any_of(options_.inputs, is_folder)) compare_sources();
    stages_.begin("find and judge sites");
    const reach::Sites& sites =
        all_sites_.emplace(find_sites(calls, third_party, measured, context_, context_.diagnostics.gaps()));
    stages_.end(counted(sites.size(), "site"));
    return sites;
}

const Session::Change& Session::change() {
    if (change_) return *change_;
    const AffectedSites found = needs_.change(*this);
    Change& change = change_.emplace(Change{found.range});
    for (std::size_t at = 0; at < found.is_affected.size(); ++at)
        (found.is_affected[at] ? change.affected : change.others).add(all_sites()[reach::SiteId(at)]);
    return change;
}

const reach::Attribution& Session::listed_attribution() {
    if (attribution_) return *attribution_;
    const reach::Sites& found = listed_sites();
    stages_.begin("name dependencies");
    const reach::Attribution& attribution = attribution_.emplace(attribute_sites(program(), found, rules(), context_));
    stages_.end(counted(attribution.dependencies.size(), "dependency", "dependencies"));
    return attribution;
}

const findings::Exclusion& Session::exclusion() {
    if (exclusion_) return *exclusion_;
    const reach::Attribution& attribution = listed_attribution();
    stages_.begin("exclude classes");
    const findings::ExclusionRules rules = read_exclusion_rules(options_, inputs(), context_.limits);
    const findings::Exclusion& exclusion =
        exclusion_.emplace(exclude_sites(program(), listed_sites(), attribution, rules, context_.diagnostics));
    stages_.end(counted(exclusion.classes, "class", "classes"));
    return exclusion;
}

const reach::Routes& Session::routes() {
    if (routes_) return *routes_;
    const reach::Sites& found = all_sites();
    stages_.begin("find paths");
    const std::vector<program::MethodId> callers = callers_of(found);
    const reach::Routes& routes = routes_.emplace(graph(), callers, context_);
    stages_.end(counted(callers.size(), "caller"));
    return routes;
}

const findings::Findings& Session::findings() {
    return findings_ ? *findings_
                     : findings_.emplace(findings::Findings{program(), graph(), sites(), attribution(), routes()});
}

const source::SourceIndex& Session::sources() {
    if (sources_) return *sources_;
    source::SourceInputs places{.paths = inputs().sources};
    const coverage::Coverage& measured = coverage();
    if (measured.has_source_text())
        places.from_report = [&measured](const program::Class& type) { return measured.source_text(type); };
    stages_.begin("list sources");
    const source::SourceIndex& sources = sources_.emplace(std::move(places), opener_, context_);
    stages_.end(counted(inputs().sources.size(), "place"));
    return sources;
}

excerpts::Records Session::extract_records(std::size_t most_paths) {
    const source::SourceIndex& index = sources();
    const reach::Sites& found = sites();
    const reach::Routes& paths = routes();
    stages_.begin("extract source");
    excerpts::Records records =
        has_all_sites()
            ? excerpts::build_records(program(), found, paths, index, context_, most_paths)
            : excerpts::build_some_records(program(), found, change().others, paths, index, context_, most_paths);
    stages_.end(counted(records.size(), "path"));
    return records;
}

const excerpts::Records& Session::records() {
    return records_ ? *records_ : records_.emplace(extract_records(excerpts::all_paths));
}

const excerpts::Records& Session::records_to_write() {
    if (options_.names_path_limit()) return records();
    if (records_to_write_) return *records_to_write_;
    excerpts::Records& records =
        records_to_write_.emplace(records_ ? *records_ : extract_records(excerpts::usual_paths));
    keep_in_proportion(records, context_.workers);
    if (records.named_imports) {
        context_.diagnostics.add(
            "large-output", "third_party_apis_full_methods.json",
            "it would be very large, so it has at most " + counted(records.most_paths, "path") +
                " to each call, with only the imports that their source names. Add --limit paths=10 for ten in full");
    }
    return records;
}

OutputFile& Session::create(const Path& path, std::string contents) {
    note_file(path, std::move(contents));
    return outputs_.create(path);
}

void Session::finish(std::string_view summary) {
    outputs_.commit();
    stages_.hide_progress();
    log_.warnings(context_.diagnostics.sorted());
    if (!options_.quiet || options_.wants_json()) print(summary);
    if (options_.timings) std::fputs(stages_.table().c_str(), stderr);
}

}  // namespace fika::cli
