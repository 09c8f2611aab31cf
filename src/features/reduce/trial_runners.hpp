#pragma once

#include "incremental_compiler.hpp"
#include "worker_pool.hpp"

namespace fika::reduce {

/// Trials in warm JVMs: an incremental compile in memory, then the test in a new class loader.
std::unique_ptr<TrialRunner> make_worker_runner(WorkerPool& pool, const IncrementalCompiler& compiler,
                                                const TestName& test, process::Clock::time_point end);

/// Trials by the user's own commands, each lane in its own copy of the project. Throws InputError if a file lies
/// outside the project's root.
std::unique_ptr<TrialRunner> make_command_runner(const Request& request, const FailingTest& test,
                                                 const Project& project, const Codebase& codebase,
                                                 std::span<const UnitId> units, std::span<const Listing> files);

}  // namespace fika::reduce
