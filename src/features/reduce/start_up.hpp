#pragma once

#include "facts.hpp"

namespace fika::reduce {

/// Whether a rejected trial got as far as the failure, and then passed or threw the same exception otherwise. Any
/// other only shows that the test cannot run without the lines that went.
bool changes_outcome(const Trial& trial, const worker::Failure& expected);

/// Whether the failure's trace has a kept line of the unit, or one that ran computes something. Lines that only make
/// objects and hand them on can stay just because the test needs them to start.
bool takes_part(const Codebase& codebase, UnitId unit, const Facts& facts, const Kept& kept);

}  // namespace fika::reduce
