#pragma once

#include <optional>
#include <span>
#include <string>

#include "fika/execution/worker/tests.hpp"
#include "fika/features/select/selection.hpp"

namespace fika::report {

/// All that the reports of `select` show.
struct Selected {
    const program::Program& program;
    const select::Scope& scope;
    const select::Selection& selection;
    const worker::TestRun* run = nullptr;  ///< If the tests were run.
    std::string run_file;
};

/// Whether a result must fail the run.
inline bool is_failure(const worker::TestResult& result) {
    return result.status != worker::TestStatus::passed && result.status != worker::TestStatus::skipped;
}

/// `com.foo.BarTest$Nested`, as test runners name a class.
std::string runner_name(const program::Class& type);

}  // namespace fika::report
