#pragma once

#include <span>

#include "fika/evidence/reach/site.hpp"
#include "fika/features/library/versions.hpp"

namespace fika::library {

/// Warns of what the comparison cannot settle: a project that was compiled against the new version, and a new version
/// that needs a later Java or another dependency. `classes` are the library's that the project uses.
void advise_on_upgrade(const Versions& versions, const reach::Sites& sites,
                       std::span<const program::Class* const> classes, Diagnostics& diagnostics);

}  // namespace fika::library
