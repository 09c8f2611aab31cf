#pragma once

#include "fika/input/workspace/build.hpp"

namespace fika::workspace {

/// How one test or invocation went when the build last ran it.
struct TestOutcome {
    std::string test_class;  ///< `com.foo.BarTest$Nested`.
    std::string method;      ///< Without parameters. Some reports have a display name here.
    bool failed = false;
};

/// From the module's reports. Skipped tests and reports that cannot be read are left out.
std::vector<TestOutcome> read_test_outcomes(const Module& module);

}  // namespace fika::workspace
