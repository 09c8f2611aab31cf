#pragma once

#include "fika/features/select/targets.hpp"

namespace fika::report {

/// Arguments for `mvn`.
std::string surefire_filter(const select::Targets& targets, const select::MavenTargets& maven);
/// A file for `surefire.excludesFile`, of the test classes that need not run.
std::string surefire_excludes(const select::Targets& targets, const select::MavenTargets& maven);
/// An init script.
std::string gradle_filter(const select::Targets& targets);
/// A file of arguments for the JUnit console.
std::string console_filter(const select::Targets& targets);

}  // namespace fika::report
