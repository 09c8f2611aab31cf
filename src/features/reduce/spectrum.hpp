#pragma once

#include "worker_pool.hpp"

namespace fika::reduce {

/// Runs the other tests of its module, and ranks the project's lines that `failing`, a run of `test`, executed. Classes
/// that have not run by `end`, and tests that fail only under our runner, are left out with a diagnostic.
Ranking rank_by_suite(const Codebase& codebase, WorkerPool& pool, const FailingTest& failing_test,
                      const worker::TestRun& failing, worker::Fresh fresh, process::Clock::time_point end,
                      const Progress& progress, Diagnostics& diagnostics);

}  // namespace fika::reduce
