#pragma once

#include "worker_pool.hpp"

namespace fika::reduce {

/// Settles what failure the trials must repeat, and that the test is steady enough for that.
/// Every member that runs the test throws InputError if it is not, and Stopped at an interrupt.
class Baseline {
public:
    /// Reads the message file, if the request has one.
    Baseline(const Request& request, TestName test, const Codebase& codebase, const Context& context);

    /// Runs the test twice on the classes as they were built, and returns the first run.
    worker::TestRun observe(worker::Worker& worker);

    /// After `observe`: whether dependencies can stay loaded, which some that look up the project's classes cannot.
    [[nodiscard]] worker::Fresh cheapest_fresh_start(worker::Worker& worker) const;

    /// Runs it twice on the original files, isolated as far as it takes to get the same failure.
    void reproduce(TrialRunner& runner, const Variant& original);

    /// After `reproduce`: refuses commands that give the failure without compiling a file, since all of it could go.
    void require_compiled(TrialRunner& runner, std::span<const Listing> files) const;

    /// After `reproduce`.
    [[nodiscard]] worker::Failure failure() const { return oracle_.relevant_part(expected_); }
    [[nodiscard]] bool has_test_frame() const { return oracle_.has_test_frame(expected_); }
    [[nodiscard]] bool is_repeated_by(const Trial& trial, std::span<const Listing> files, const Variant& variant) const;
    /// Whether `observe` saw the failure that `reproduce` did. With commands, it need not.
    [[nodiscard]] bool was_observed() const { return is_like_observed(expected_); }

    /// `it passes`, or `it throws ...`.
    [[nodiscard]] std::string describe(const Trial& trial) const;

private:
    [[nodiscard]] bool has_commands() const { return !request_.commands.test.empty(); }
    [[nodiscard]] bool is_like_observed(const worker::Failure& failure) const;
    /// `is_printed` if the failures were read from a command's output.
    [[nodiscard]] const worker::Failure* pick(const Trial& trial, bool is_printed) const;
    [[nodiscard]] bool repeats(const worker::Failure& failure, const Trial& trial);
    [[noreturn]] void refuse_as_unexpected(const Trial& trial) const;
    [[noreturn]] void refuse_as_flaky(const worker::Failure& first, const Trial& later) const;

    const Request& request_;
    TestName test_;
    Oracle oracle_;
    std::vector<worker::Failure> reported_;
    worker::Failure observed_;
    worker::Failure expected_;
};

}  // namespace fika::reduce
