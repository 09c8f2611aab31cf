#pragma once

#include "fika/evidence/reach/routes.hpp"
#include "fika/evidence/reach/site.hpp"
#include "fika/features/select/scope.hpp"

namespace fika::select {

/// For each site, whether the change adds or affects it: it is in changed code, or a path to it leads through some,
/// or its target is inherited by a class that changed. The sites of one caller go together, since records count them.
std::vector<bool> affected_sites(const program::Program& program, const Scope& scope, const reach::Sites& sites,
                                 const reach::Routes& routes);

}  // namespace fika::select
