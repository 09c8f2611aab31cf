#pragma once

#include <optional>
#include <span>
#include <string>

#include "fika/execution/jvm/tests.hpp"
#include "fika/features/select/selection.hpp"
#include "fika/report/terminal.hpp"

namespace fika::report {

/// All that the reports of `select` show.
struct Selected {
    const program::Program& program;
    const select::Scope& scope;
    const select::Selection& selection;
    const jvm::TestRun* run = nullptr;  ///< If the tests were run.
    std::string run_file;
};

/// The first few of each list. With `in_full`, all.
std::string selection_text(const Selected& selected, const Style& style, bool in_full);
std::string selection_json(const Selected& selected, std::span<const Diagnostic> diagnostics);

/// Arguments for `mvn`.
std::string surefire_filter(const select::Selection& selection);
/// A file for `surefire.excludesFile`, of the test classes that need not run.
std::string surefire_excludes(const select::Selection& selection);
/// An init script.
std::string gradle_filter(const select::Selection& selection);
/// A file of arguments for the JUnit console.
std::string console_filter(const select::Selection& selection);

/// In the form of Ant and Surefire, with one suite for each class.
std::string junit_xml(const jvm::TestRun& run);

/// Whether a result must fail the run.
inline bool is_failure(const jvm::TestResult& result) {
    return result.status != jvm::TestStatus::passed && result.status != jvm::TestStatus::skipped;
}

/// `com.foo.BarTest$Nested`, as test runners name a class.
std::string runner_name(const program::Class& type);

}  // namespace fika::report
