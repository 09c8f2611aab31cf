#pragma once

#include <vector>

#include "layout.hpp"

namespace fika::workspace {

/// Gives each module the most exact data that is left of each run of its tests: `.exec`, else XML, else HTML.
/// Returns the aggregate reports that add to that.
std::vector<Path> find_coverage_data(std::vector<ModuleLayout>& modules, Diagnostics& diagnostics);

}  // namespace fika::workspace
