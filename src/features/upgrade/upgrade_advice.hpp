#pragma once

#include <span>

#include "usage.hpp"

namespace fika::upgrade {

/// Warns of what the comparison cannot settle: a project that was compiled against the new version, and a new version
/// that needs a later Java or another dependency. `classes` are the library's that the project uses.
void advise_on_upgrade(const Versions& versions, const reach::LibraryReach& reach, std::span<const ClassUsage> classes,
                       Diagnostics& diagnostics);

}  // namespace fika::upgrade
