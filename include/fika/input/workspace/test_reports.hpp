#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// What Surefire, Failsafe or Gradle wrote about one test class. Maven leaves it there when the class is deleted.
struct TestReport {
    Path file;
    std::string test_class;  ///< Like `com/foo/BarTest`.
    bool is_of_unit_tests;   ///< Other tests often run without the agent.
};

std::vector<TestReport> list_test_reports(const Module& module);

/// False if all its tests were skipped, or the report cannot be read.
bool shows_a_run(const TestReport& report);

/// When Maven's last build began to test, in milliseconds since 1970. `later` is a time soon after that, which makes up
/// for the time zone that the reports lack.
std::optional<std::uint64_t> start_of_last_tests(const std::vector<TestReport>& reports, std::uint64_t later);

}  // namespace fika::workspace
