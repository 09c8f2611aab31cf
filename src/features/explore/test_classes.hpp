#pragma once

#include "fika/features/explore/explore.hpp"

namespace fika::explore {

/// `OrderTotalPathsTest`, or `OrderTotal2PathsTest` for the second overload.
std::string test_class_name(const program::Method& method);

/// A test class for each exploration that has a path with no problem. A path gets the name of its test, or else a
/// problem: that it behaves otherwise after the others have run, or that its test does not compile, which also takes
/// away its confirmation. The methods and the worker must be those of `module`.
std::vector<worker::SourceFile> write_tests(std::span<symbolic::Exploration* const> explorations,
                                            const worker::ModuleSetup& module, worker::Worker& worker);

}  // namespace fika::explore
