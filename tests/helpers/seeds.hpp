#pragma once

#include <string>
#include <vector>

#include "fika/support/base/files.hpp"

namespace fika::test {

/// The folder of small valid inputs that tests/fuzz/make-seeds makes for `zip`, `class_file`, `jdk_image` or `exec`.
Path seeds(const std::string& parser);

/// The contents of those files.
std::vector<std::string> seed_contents(const std::string& parser);

}  // namespace fika::test
