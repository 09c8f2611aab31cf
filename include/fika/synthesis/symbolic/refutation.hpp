#pragma once

#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::symbolic {

/// Whether none of the instructions can ever run: a complete and exact exploration of their method does not get there,
/// or the method is private and that holds for all its callers.
bool is_infeasible(const program::Program& program, std::span<const program::CodeLocation> instructions,
                   Clock::time_point end, construction::Makers* makers = nullptr);

}  // namespace fika::symbolic
