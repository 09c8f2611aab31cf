#pragma once

#include <vector>

#include "fika/evidence/findings/overview.hpp"
#include "fika/model/gaps/gaps.hpp"

/// What gaps do to the sites and the gates.
namespace fika::findings {

/// Makes `unknown` the sites of each class that is not what its source would give.
void doubt_stale_sites(reach::Sites& sites, const program::Program& program, const gaps::Gaps& gaps);

/// The gaps without which the gates might go the other way, or a new baseline might accept other calls.
std::vector<Gap> gaps_of_gates(const Overview& overview, const gaps::Gaps& gaps, bool writes_baseline);

}  // namespace fika::findings
