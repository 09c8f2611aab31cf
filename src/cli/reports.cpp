#include "reports.hpp"

#include <set>

#include <fmt/core.h>

#include "fika/report/html/html.hpp"
#include "fika/report/json/commands.hpp"
#include "fika/report/markdown/markdown.hpp"
#include "fika/report/sarif/sarif.hpp"
#include "fika/support/base/shell.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::cli {
namespace {

struct ReportFormat {
    std::string_view flag;
    std::string_view contents;  ///< For the list of written files.
    std::string_view help;
    void (*write)(OutputFile&, const report::Analysis&);
    bool needs_sources = false;
};

/// A row is all that a new format needs here. Each report lists the warnings so far, so those that add some are first.
constexpr ReportFormat report_formats[] = {
    {"--sarif", "the untested calls, for code scanning", "Also write the untested calls as SARIF, for code scanning",
     report::write_sarif, true},
    {"--html", "the report to open in a browser", "Also write a report to browse, which works offline",
     report::write_html, true},
    {"--markdown", "a summary for a pull request", "Also write a summary for a pull request or a job's page",
     report::write_markdown},
};

/// Builds give absolute paths, which are shorter from the working folder if they lie below it.
std::string shown_path(const Path& path) {
    std::error_code error;
    const Path relative = path.lexically_relative(std::filesystem::current_path(error));
    return relative.empty() || *relative.begin() == ".." ? path.lexically_normal() : relative;
}

std::string first_and_others(const std::vector<std::string>& names) {
    if (names.empty()) return "none";
    return names.size() == 1 ? names[0] : fmt::format("{} and {} more", names[0], names.size() - 1);
}

std::vector<report::Note> describe_inputs(Session& session) {
    const program::Program& program = session.program();
    const Inputs& inputs = session.inputs();
    const Flag::List& operands = session.options().inputs;
    std::string project = counted(program.classes().size(), "class", "classes");
    if (inputs.builds.size() == 1 && operands.size() == 1) {
        const workspace::Build& build = inputs.builds.front();
        project += " in " + counted(build.modules.size(),
                                    build.tool == workspace::BuildTool::maven ? "Maven module" : "Gradle project");
    } else {
        project += " in " + first_and_others(operands);
    }
    const std::size_t libraries =
        std::ranges::count_if(program.class_path(), [&](program::ArtifactId id) { return !program[id].module; });
    std::vector<report::Note> notes{
        {"Project", project}, {"Class path", libraries == 0 ? "none" : counted(libraries, "library", "libraries")}};

    if (!session.has_all_sites())
        notes.push_back({"Change", fmt::format("{}, which leaves out {}", session.change().range,
                                               counted(session.change().others.size(), "call"))});

    if (session.excludes_some()) notes.push_back({"Excluded", report::exclusion_text(session.exclusion())});
    if (const std::string& file = session.options().options_file; !file.empty()) notes.push_back({"Options", file});

    std::vector<std::string> measured;
    for (const Path& path : session.coverage().inputs()) measured.push_back(shown_path(path));
    notes.push_back({"Coverage", first_and_others(measured)});
    if (const source::SourceIndex* sources = session.sources_if_listed()) {
        std::vector<std::string> places;
        for (const Path& path : inputs.sources) places.push_back(shown_path(path));
        notes.push_back(
            {"Sources", places.empty() && !sources->empty() ? "the pages of the report" : first_and_others(places)});
    }
    std::vector<std::string> gaps;
    for (const Gap& gap : session.context().diagnostics.gaps()) {
        // The note on the class path already tells of that.
        if (gap.kind != Gap::Kind::partial_class_path) gaps.push_back(shown_path(gap.location));
    }
    sort_unique(gaps);
    if (!gaps.empty()) notes.push_back({"Gaps", first_and_others(gaps) + ", so the results may be incomplete"});
    return notes;
}

std::string record_command(Session& session) {
    if (session.inputs().builds.empty()) return fmt::format("{} record -- COMMAND_THAT_RUNS_THE_TESTS", program_name);
    const std::string root = shown_path(session.inputs().builds.front().root);
    return fmt::format("{}{} record", root == "." ? "" : "cd " + shell_word(root) + " && ", program_name);
}

report::Analysis analysis_of(Session& session, const findings::Overview& overview) {
    return {overview,
            session.context(),
            session.sources_if_listed(),
            roots_of(session),
            resolved(session.options().inputs.front()).filename(),
            FIKA_VERSION,
            describe_inputs(session),
            session.files(),
            record_command(session)};
}

}  // namespace

std::vector<Path> roots_of(Session& session) {
    std::vector<Path> roots;
    for (const workspace::Build& build : session.inputs().builds) roots.push_back(build.root);
    roots.emplace_back(".");
    return roots;
}

ReportOptions::ReportOptions() : paths_(std::size(report_formats)) {}

std::vector<Flag> ReportOptions::flags() {
    std::vector<Flag> flags;
    for (const ReportFormat& format : report_formats)
        flags.push_back({format.flag, "FILE", &paths_[flags.size()], format.help});
    return flags;
}

void list_sources_for_places(Session& session) {
    if (!session.inputs().sources.empty()) session.sources();
}

bool ReportOptions::need_sources() const {
    for (std::size_t at = 0; at < paths_.size(); ++at) {
        if (!paths_[at].empty() && report_formats[at].needs_sources) return true;
    }
    return false;
}

void ReportOptions::write(Session& session, const findings::Overview& overview) const {
    for (std::size_t at = 0; at < paths_.size(); ++at) {
        const ReportFormat& format = report_formats[at];
        if (paths_[at].empty()) continue;
        format.write(session.create(paths_[at], std::string(format.contents)), analysis_of(session, overview));
    }
}

findings::Basis basis_of(Session& session) {
    return {!session.coverage().inputs().empty(), session.coverage().recorded(), !session.has_all_sites(),
            session.excludes_some() ? &session.exclusion() : nullptr};
}

std::string records_note(const excerpts::Records& records, std::string_view rest) {
    std::string note = counted(records.size(), "path") + std::string(rest);
    if (records.left_out() == 0) return note;
    return fmt::format("{}; --limit paths=1000 adds {} more", note, with_commas(records.left_out()));
}

std::string failed_gates_of(Session& session, const findings::Overview& overview) {
    return overview.gates().passed() ? "" : failed_gates_text(analysis_of(session, overview), style_for(stderr));
}

std::string summary_of(Session& session, const findings::Overview& overview) {
    const report::Analysis analysis = analysis_of(session, overview);
    return session.options().wants_json() ? summary_json(analysis) : summary_text(analysis, style_for(stdout));
}

void check_distinct_files(const std::vector<Path>& paths) {
    std::set<Path> seen;
    for (const Path& path : paths) {
        if (path.empty()) continue;
        if (!seen.insert(resolved(path)).second)
            throw InputError(path, "it is named for two purposes", "Give each output a file of its own");
    }
}

void check_replaceable(const Path& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = symlink_status(path, ignored);
    if (is_symlink(status) || is_other(status)) {
        throw InputError(path, "it is a link, pipe or device, which writing a report would replace",
                         "Name a plain file, and copy it from there");
    }
}

}  // namespace fika::cli
