#pragma once

#include "comparison.hpp"
#include "module_graph.hpp"

namespace fika::upgrade {

/// Finds the classes that the project opens by reflection, or hands to a library that does, in packages that the new
/// version no longer opens.
Effects check_opened_packages(const Comparison& comparison, const ModuleGraph& old, const ModuleGraph& next);

}  // namespace fika::upgrade
