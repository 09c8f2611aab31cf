#pragma once

#include <span>

#include "fika/input/workspace/build.hpp"

namespace fika::gaps {

/// Adds a gap for each module whose class path is known only in part.
void add_partial_class_paths(std::span<const workspace::Build> builds, Diagnostics& diagnostics);

}  // namespace fika::gaps
