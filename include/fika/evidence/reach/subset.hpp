#pragma once

#include <set>
#include <vector>

#include "fika/evidence/reach/site.hpp"

namespace fika::reach {

/// For each site, whether one of `callers` holds it. Constructors that share a site bring each other in, so a caller
/// has all its sites or none.
std::vector<bool> sites_of_callers(const Sites& sites, std::set<program::MethodId> callers);

}  // namespace fika::reach
