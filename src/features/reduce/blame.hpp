#pragma once

#include <span>

#include "cuts.hpp"
#include "fika/execution/worker/compiler.hpp"

namespace fika::reduce {

/// Those of `cuts`, which together left `candidate` of `file`, that the compiler's errors point to. One trial can so
/// expose many, where bisection needs several trials for each.
std::vector<Cut*> blame(std::span<Cut* const> cuts, std::span<const worker::CompileError> errors, const Listing& file,
                        const Kept& candidate, const source::Structure& structure);

}  // namespace fika::reduce
