#pragma once

#include "fika/synthesis/construction/hints.hpp"
#include "fika/synthesis/search/archive.hpp"
#include "fika/synthesis/search/component_manager.hpp"

namespace fika::search {

/// A sequence that differs a little from the individual's: in a value, by a call more or less, or in a literal that a
/// comparison wanted otherwise. It may be empty.
sequence::Sequence mutant_of(const Individual& parent, const construction::Hints& hints, ComponentManager& manager);

/// Looks for a literal that seems to have become one operand of a comparison which went the wrong way, and moves it
/// to the other. False if there is none.
bool satisfy(sequence::Sequence& sequence, const worker::Trace::Comparison& comparison, Random& random);

}  // namespace fika::search
