#pragma once

#include <string>

#include <gtest/gtest.h>

#include "fika/support/base/files.hpp"

namespace fika::test {

/// Where scripts/test-tools puts `jacocoagent.jar`, `jacococli.jar`, `ecj.jar`, `lombok.jar`, `junit-console.jar`,
/// `kotlin` (a folder of jars), `jdk8`, `jdk11`, `jdk21`, `jdk25` or `gradle` (homes with a `bin`). Throws if missing.
Path tool(const std::string& name);

/// False if the tool is missing. In CI, where no test may be skipped, that throws instead.
bool has_tool(const std::string& name);

}  // namespace fika::test

/// Skips the test unless the tool is there: some come from conda-forge, which not every developer has.
#define FIKA_NEED_TOOL(name) \
    if (!::fika::test::has_tool(name)) GTEST_SKIP() << (name) << " is missing: see scripts/test-tools"
