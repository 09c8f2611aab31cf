#pragma once

#include "deduction.hpp"
#include "probes.hpp"

namespace fika::coverage {

/// Adds a method's blocks to `deduction`, and returns the block of each instruction.
std::vector<BlockId> add_blocks(const dataflow::Body& body, const ProbeForest& forest, Deduction& deduction);

/// Which instructions can have begun, given those whose probes are known not to have fired. This settles code that
/// no counter counts, such as the `close()` of a `try` that was never entered.
std::vector<bool> find_reachable(const dataflow::Body& body, const ProbeForest& forest,
                                 const std::vector<bool>& missed);

}  // namespace fika::coverage
