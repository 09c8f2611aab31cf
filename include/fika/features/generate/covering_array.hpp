#pragma once

#include <span>
#include <vector>

namespace fika::generate {

/// Rows with a value below `sizes[i]` in column `i`, in which any `strength` columns show all their combinations.
/// With fewer columns than that, all combinations. No size may be 0.
std::vector<std::vector<unsigned>> covering_array(std::span<const unsigned> sizes, unsigned strength);

}  // namespace fika::generate
