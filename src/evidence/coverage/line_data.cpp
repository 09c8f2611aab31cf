#include "fika/evidence/coverage/line_data.hpp"

#include <algorithm>

namespace fika::coverage {

/// Records do not say which branches they mean, so those of two cannot be added up.
void LineHits::add(const LineHits& other) {
    is_hit |= other.is_hit;
    instructions = std::max(instructions, other.instructions);
    if (other.branches_taken <= branches_taken) return;
    branches = other.branches;
    branches_taken = other.branches_taken;
}

}  // namespace fika::coverage
