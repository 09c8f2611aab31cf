#pragma once

#include "fika/input/workspace/test_outcomes.hpp"
#include "worker_pool.hpp"

namespace fika::reduce {

/// Whether it looks like what code gets when it reaches for the network, or for a file, that confinement keeps from it.
bool is_refusal(const worker::Failure& failure, const worker::Runtime& runtime);

/// Tells the tests that fail only under our runner, and so say nothing about the fault. Safe for many threads.
class RunnerFailures {
public:
    /// `outcomes` are those of the build's last run. They count only if `failing` failed there too.
    RunnerFailures(std::vector<workspace::TestOutcome> outcomes, const TestName& failing,
                   const worker::Environment& instrumented, process::Clock::time_point end);

    /// Takes them out of the results of one class, and names them in a diagnostic.
    void leave_out(std::vector<worker::TestResult>& results, Diagnostics& diagnostics) const;

private:
    /// Nothing if the build's reports do not tell.
    [[nodiscard]] std::optional<bool> fails_in_build(std::string_view type, std::string_view method) const;
    [[nodiscard]] std::vector<std::string> passing_in_a_new_jvm(const std::vector<TestName>& tests) const;

    std::vector<workspace::TestOutcome> outcomes_;
    worker::Environment plain_;
    process::Clock::time_point end_;
};

}  // namespace fika::reduce
