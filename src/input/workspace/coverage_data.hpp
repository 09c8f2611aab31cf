#pragma once

#include <vector>

#include "layout.hpp"

namespace fika::workspace {

/// For each run of tests, the most exact data that is left of it: `.exec`, else XML, else HTML.
std::vector<Path> find_coverage_data(const std::vector<ModuleLayout>& modules, Diagnostics& diagnostics);

}  // namespace fika::workspace
