#include "reports.hpp"

#include <set>

#include "fika/evidence/findings/unused.hpp"
#include "fika/report/html/html.hpp"
#include "fika/report/markdown/markdown.hpp"
#include "fika/report/sarif/sarif.hpp"

namespace fika::cli {
namespace {

Path real_path(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    return error ? path : real;
}

std::vector<Path> project_roots(const Inputs& inputs) {
    std::vector<Path> roots;
    for (const workspace::Build& build : inputs.builds) roots.push_back(build.root);
    roots.emplace_back(".");
    return roots;
}

}  // namespace

std::vector<Flag> ReportOptions::flags() {
    return {
        {"--html", "FILE", &html, "Also write a report to browse, which works offline"},
        {"--sarif", "FILE", &sarif, "Also write the untested calls as SARIF, for code scanning"},
        {"--markdown", "FILE", &markdown, "Also write a summary for a pull request or a job's page"},
    };
}

void write_reports(const ReportOptions& options, Session& session, Gates& gates, const findings::Outcome& outcome,
                   const Path& first_input) {
    const findings::Findings& findings = session.findings();
    const Context& context = session.context();
    // Each report lists the warnings so far, so those that can add some come first.
    if (!options.sarif.empty()) {
        report::write_sarif(
            session.create(options.sarif, "the untested calls, for code scanning"),
            {findings, gates.fingerprints(), outcome, session.sources(), project_roots(session.inputs()), FIKA_VERSION},
            context);
    }
    if (!options.html.empty()) {
        // A dependency that a change does not use may be in use all the same.
        auto unused = unused_dependencies(findings, session.rules(), context.limits);
        if (!session.has_all_sites()) unused.clear();
        report::write_html(session.create(options.html, "the report to open in a browser"),
                           {findings, outcome, session.sources(), project_roots(session.inputs()),
                            real_path(first_input).filename(), session.describe_inputs(), std::move(unused)},
                           context);
    }
    if (!options.markdown.empty()) {
        session.create(options.markdown, "a summary for a pull request")
            .write(report::markdown_summary(findings, outcome, context.diagnostics.sorted()));
    }
}

void check_distinct_files(const std::vector<Path>& paths) {
    std::set<Path> seen;
    for (const Path& path : paths) {
        if (path.empty()) continue;
        if (!seen.insert(real_path(path)).second)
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
