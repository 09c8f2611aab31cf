#pragma once

#include <span>
#include <string>
#include <vector>

#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/reach/findings.hpp"
#include "fika/report/terminal.hpp"

namespace fika::report {

/// What a run read or wrote.
struct Note {
    std::string subject;  ///< A label, or a file's path.
    std::string text;
};

struct Summary {
    const reach::Findings& findings;
    std::vector<Note> inputs;
    std::vector<Note> files;
    findings::Outcome gates;
    bool is_of_a_change = false;  ///< Whether the calls that a change does not affect are left out.
};

/// Fits a screen: totals, the dependencies with most untested calls, the first such calls, and the files written.
std::string summary_text(const Summary& summary, const Style& style);
std::string summary_json(const Summary& summary, std::span<const Diagnostic> diagnostics);

/// The paragraph that ends a summary.
std::string written_files(std::span<const Note> files, const Style& style);

/// Most untested calls first, then by name.
std::vector<reach::DependencyId> ranked_dependencies(const reach::Attribution& attribution);

/// Certainly untested calls before doubtful ones, and those that a test can reach before the rest.
std::vector<reach::SiteId> ranked_untested(const reach::Findings& findings, std::size_t most = SIZE_MAX);

/// What stands for the name of a dependency that has none.
inline constexpr std::string_view unnamed_dependency = "(dependency not known)";

/// `com/foo/Bar.java:12`.
std::string file_and_line(const program::Program& program, const reach::Site& site);

}  // namespace fika::report
