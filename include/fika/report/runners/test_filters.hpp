#pragma once

#include "fika/report/display/selection.hpp"

namespace fika::report {

/// Arguments for `mvn`.
std::string surefire_filter(const select::Selection& selection);
/// A file for `surefire.excludesFile`, of the test classes that need not run.
std::string surefire_excludes(const select::Selection& selection);
/// An init script.
std::string gradle_filter(const select::Selection& selection);
/// A file of arguments for the JUnit console.
std::string console_filter(const select::Selection& selection);

}  // namespace fika::report
