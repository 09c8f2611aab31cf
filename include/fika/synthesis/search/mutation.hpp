#pragma once

#include "fika/synthesis/construction/hints.hpp"
#include "fika/synthesis/search/materials.hpp"
#include "fika/synthesis/search/trial.hpp"

namespace fika::search {

/// A sequence that differs a little from the trial's: in a value, by a call more or less, or in a literal that a
/// comparison wanted otherwise. It may be empty.
sequence::Sequence mutant_of(const Trial& parent, const construction::Hints& hints, Materials& materials);

}  // namespace fika::search
