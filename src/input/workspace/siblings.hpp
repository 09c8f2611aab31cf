#pragma once

#include <vector>

#include "layout.hpp"

namespace fika::workspace {

/// Whether an element of a class path is a module's own output: in place, installed, copied or packed.
bool is_output_of(const ModuleLayout& owner, const Path& element, const Limits& limits);

/// Whether that output is the module's tests or test fixtures.
bool is_test_output_of(const ModuleLayout& owner, const Path& element);

/// The modules that were asked for, then those that they use. On their class paths, the output of another module
/// becomes its class folders, and each element is listed once, with one scope.
std::vector<ModuleLayout> link_modules(std::vector<ModuleLayout> modules, const Limits& limits);

}  // namespace fika::workspace
