#pragma once

#include "fika/evidence/reach/library_reach.hpp"

namespace fika::why {

/// The list for `Answers::blind_spots`.
std::vector<callgraph::BlindSpot> merge_blind_spots(const program::Program& program,
                                                    std::span<const reach::LibraryReach> reaches);

}  // namespace fika::why
