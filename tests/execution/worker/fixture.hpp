#pragma once

#include "fika/execution/worker/compiler.hpp"
#include "fika/execution/worker/tests.hpp"
#include "helpers/java.hpp"

namespace fika::worker::fixture {

/// Confined, on the JDK of the PATH, and shared by all tests.
const Runtime& shared_runtime();

/// A worker with what it runs.
struct Bench {
    explicit Bench(ClassPath class_path = {}, const Instrumented& instrumented = {},
                   const Runtime& runtime = shared_runtime());

    /// Compiles the class `T`, in which `@Test`, `Assertions` and `java.util.*` are imported. Throws if that fails.
    Classes compile_test(const std::string& members);
    /// Runs the statements as a test.
    TestResult run(const std::string& statements, TestRunOptions options = {});

    Environment environment;
    Worker worker{environment};
};

/// `method: status` for each result.
std::vector<std::string> statuses_of(const TestRun& run);

}  // namespace fika::worker::fixture
