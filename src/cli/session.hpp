#pragma once

#include <optional>

#include "console.hpp"
#include "fika/evidence/coverage/coverage.hpp"
#include "fika/evidence/excerpts/records.hpp"
#include "fika/evidence/findings/findings.hpp"
#include "fika/model/gaps/gaps.hpp"
#include "fika/report/text/summary.hpp"
#include "fika/support/base/output_file.hpp"
#include "inputs.hpp"
#include "needs.hpp"
#include "stages.hpp"

namespace fika::cli {

/// One run over one project. Each stage runs when its result is first asked for; no stage sees this cache.
class Session {
public:
    struct Change {
        std::string range;
        reach::Sites affected;
        reach::Sites others;
    };

    explicit Session(const InputOptions& options, Needs needs = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    [[nodiscard]] const Context& context() const { return context_; }
    [[nodiscard]] const InputOptions& options() const { return options_; }
    Stages& stages() { return stages_; }
    archive::Opener& opener() { return opener_; }

    const Inputs& inputs();
    const reach::ThirdPartyRules& rules();
    const program::Program& program();
    const callgraph::CallGraph& graph();
    /// Before `coverage`: runs with the libraries of this program count too.
    void accept_runs_of(const program::Program& upgraded) { upgraded_ = &upgraded; }
    const coverage::Coverage& coverage();
    /// It runs each stage that looks for gaps, and closes the list. So ask only after the analysis, which may meet a
    /// damaged class in a library.
    const gaps::Gaps& gaps();
    const reach::Sites& all_sites();
    /// Those that the command is about.
    const reach::Sites& sites() { return excludes_some() ? exclusion().kept : listed_sites(); }
    [[nodiscard]] bool has_all_sites() const { return !needs_.change; }
    /// Only where there is a change.
    const Change& change();
    const reach::Attribution& attribution() { return excludes_some() ? exclusion().attribution : listed_attribution(); }
    /// It parts the sites of `with_excluded`.
    const findings::Exclusion& exclusion();
    bool excludes_some() { return needs_.excludes && exclusion().classes > 0; }
    const reach::Routes& routes();
    const findings::Findings& findings();
    findings::Findings with_excluded() { return {program(), graph(), listed_sites(), listed_attribution(), routes()}; }
    const source::SourceIndex& sources();
    /// Null if no stage or report has needed them.
    [[nodiscard]] const source::SourceIndex* sources_if_listed() const { return sources_ ? &*sources_ : nullptr; }
    /// Those of every path.
    const excerpts::Records& records();
    /// Those that go into a file: of the simplest paths, unless the user has named a limit.
    const excerpts::Records& records_to_write();

    /// A file that `finish` will put in place. `contents` describes it in the summary.
    OutputFile& create(const Path& path, std::string contents);
    /// A file that is already in place.
    void note_file(const Path& path, std::string contents) { file_notes_.push_back({path, std::move(contents)}); }
    /// For files that have no line of their own in the summary.
    OutputSet& outputs() { return outputs_; }
    [[nodiscard]] const std::vector<report::Note>& files() const { return file_notes_; }

    /// Puts all files in place, and prints the warnings and `summary`. Under `--quiet` it prints only a JSON summary.
    void finish(std::string_view summary);

private:
    void compare_sources();
    const reach::Sites& listed_sites() { return has_all_sites() ? all_sites() : change().affected; }
    const reach::Attribution& listed_attribution();
    excerpts::Records extract_records(std::size_t most_paths);

    const InputOptions& options_;
    const Needs needs_;
    Log log_;
    Stages stages_;
    Context context_;
    archive::Opener opener_;

    bool has_compared_sources_ = false;
    const program::Program* upgraded_ = nullptr;
    std::optional<Inputs> inputs_;
    std::optional<reach::ThirdPartyRules> rules_;
    std::optional<program::Program> program_;
    std::optional<callgraph::CallGraph> graph_;
    std::optional<coverage::Coverage> coverage_;
    std::optional<gaps::Gaps> gaps_;
    std::optional<reach::Sites> all_sites_;
    std::optional<Change> change_;
    std::optional<reach::Attribution> attribution_;
    std::optional<findings::Exclusion> exclusion_;
    std::optional<reach::Routes> routes_;
    std::optional<findings::Findings> findings_;
    std::optional<source::SourceIndex> sources_;
    std::optional<excerpts::Records> records_;
    std::optional<excerpts::Records> records_to_write_;

    OutputSet outputs_;
    std::vector<report::Note> file_notes_;
};

}  // namespace fika::cli
