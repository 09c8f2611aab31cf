#pragma once

#include <mutex>

#include "fika/synthesis/search/solver.hpp"
#include "fika/synthesis/sequence/run.hpp"
#include "jvm_options.hpp"

namespace fika::cli {

/// Puts the sites that `generate` has not reached to the symbolic executor.
class SiteSolver {
public:
    SiteSolver(Session& session, const JvmSetup& jvm)
        : program_(session.program()), context_(session.context()), jvm_(jvm) {}

    /// Empty if Z3 is missing, which is then a diagnostic. It refers to this object.
    search::Solver solver();

private:
    search::Solution solve(const search::Problem& problem);
    sequence::SequenceRun run(const sequence::Sequence& code, process::Clock::time_point end);

    const program::Program& program_;
    const Context& context_;
    const JvmSetup& jvm_;
    std::mutex mutex_;  ///< Guards the worker, which starts when library code first needs a real JVM.
    std::optional<worker::Environment> environment_;
    std::optional<worker::Worker> worker_;
};

}  // namespace fika::cli
