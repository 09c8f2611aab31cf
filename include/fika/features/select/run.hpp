#pragma once

#include "fika/execution/worker/module_setup.hpp"
#include "fika/execution/worker/tests.hpp"
#include "fika/features/select/selection.hpp"
#include "fika/input/workspace/test_tasks.hpp"

namespace fika::select {

struct Result : worker::TestResult {
    std::string module;  ///< Empty without a build.

    /// Whether it must fail the run.
    [[nodiscard]] bool is_failure() const {
        return status != worker::TestStatus::passed && status != worker::TestStatus::skipped;
    }
};

struct Run {
    std::vector<Result> results;
    std::vector<Result> failures;
    std::size_t passed = 0;
    std::size_t skipped = 0;
};

/// Runs the tests of each of the build's `tasks` in a JVM of their own, which is set up as the build would. Throws
/// InputError if that cannot be done, if the classes are out of date, or if the run is interrupted.
Run run_selection(const Selection& selection, const worker::ModuleSetups& setups, const workspace::TestTasks& tasks,
                  const gaps::Gaps& gaps, const Context& context);

/// Throws InputError if a changed resource was edited after its build copied it, since the tests read the copy.
void require_copied_resources(const Scope& scope, const program::Program& program, const Path& repository);

/// `com.foo.BarTest$Nested`, as test runners name a class.
std::string runner_name(const program::Class& type);

}  // namespace fika::select
