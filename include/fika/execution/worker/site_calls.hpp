#pragma once

#include "fika/execution/worker/tests.hpp"

namespace fika::worker {

/// A call that a test made at a site, with its receiver and its stack. The worker's `SiteCallRecorder` writes it.
struct SiteCall {
    enum class Landing : std::uint8_t { target, stand_in, null_receiver, not_linked };

    std::size_t site = 0;
    Landing landing = Landing::target;
    std::string receiver;
    std::vector<StackFrame> frames;  ///< From the site outwards, up to the nearest class of the tests.
};

struct SiteCallLog {
    std::vector<SiteCall> calls;
    /// The compiled classes that had been loaded by then, and that may call what is not public in the project: those
    /// of its tests, and those of a dependency that share a package with it or extend one of its classes.
    Classes insiders;
};

/// If `log` is not null, the calls of all the tests are added to it.
TestRun run_tests(Worker& worker, const std::vector<TestSelector>& selectors, const TestRunOptions& options,
                  SiteCallLog* log);

}  // namespace fika::worker
