#pragma once

#include "hints.hpp"
#include "materials.hpp"
#include "trial.hpp"

namespace fika::generate {

/// A sequence that differs a little from the trial's: in a value, by a call more or less, or in a literal that a
/// comparison wanted otherwise. It may be empty.
sequence::Sequence mutant_of(const Trial& parent, const Hints& hints, Materials& materials);

}  // namespace fika::generate
