#pragma once

#include "machine.hpp"

namespace fika::symbolic {

/// Runs the instruction of the top frame, and moves on.
void execute(Machine& m, const Step& step);

}  // namespace fika::symbolic
