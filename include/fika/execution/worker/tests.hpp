#pragma once

#include <functional>

#include "fika/execution/worker/thrown.hpp"
#include "fika/execution/worker/worker.hpp"

namespace fika::worker {

/// A class, a method of one, or a resource such as a feature file.
struct TestSelector {
    std::string type;        ///< `com.foo.BarTest$Nested`. Empty for a resource.
    std::string method;      ///< Without parameters: all overloads and invocations run. Empty for the whole class.
    std::string resource;    ///< `features/pay.feature`, on the class path.
    std::uint32_t line = 0;  ///< In the resource. 0 for all of it.
    std::vector<std::string> companions;  ///< Classes that TestNG is given too, for their set-up but not their tests.
};

enum class TestStatus : std::uint8_t {
    passed,
    failed,
    skipped,  ///< Disabled, or an assumption did not hold.
    timed_out,
    crashed,  ///< The JVM ended during it.
    missing,  ///< A selector matched no test.
};

/// One test or invocation. A failure outside any test, as in `@BeforeAll`, is a result with no method.
struct TestResult {
    std::string type;  ///< The class that ran, which may have inherited the method; or the resource.
    std::string method;
    std::string name;  ///< As the framework shows it, with the arguments of an invocation.
    TestStatus status = TestStatus::passed;
    Failure failure;
    std::string problem;  ///< Why it crashed or is missing.
    std::chrono::microseconds duration{};
    std::string output;  ///< The first 64 KiB of `System.out` and `System.err`.
    Trace trace;         ///< All since the test before it, so a class's set-up counts for its first test.
};

struct TestRunOptions {
    Fresh fresh = Fresh::everything;  ///< Once, before the first test.
    Classes classes;                  ///< Found before all others. One without bytes hides the class of that name.
    Deadline deadline{std::chrono::seconds(120), std::chrono::seconds(600)};  ///< For each test.
    std::function<void(const TestResult&)> on_result;                         ///< For progress.
};

struct TestRun {
    std::vector<TestResult> results;
    bool complete = true;  ///< False if it was abandoned.
};

/// Runs tests with the JUnit 3, 4, Platform or TestNG on the worker's class path, one class after another. After a
/// crash or hang it goes on with the next method. Throws InputError if the framework that a test needs cannot start.
TestRun run_tests(Worker& worker, const std::vector<TestSelector>& selectors, const TestRunOptions& options = {});

}  // namespace fika::worker
