#pragma once

#include "initialiser.hpp"

namespace fika::generate {

/// A sequence for a row: blocks for the receiver and the arguments, and then the call. Empty if one is lacking, which
/// the row is told.
sequence::Sequence extend(const MethodPlan& plan, Row& row, const Initialiser& initialiser,
                          search::Materials& materials);

/// Marks the row as covered if the call returned, and was given objects of just the row's types.
void judge(const MethodPlan& plan, Row& row, const sequence::Sequence& sequence, const sequence::SequenceRun& run,
           const sequence::Types& types);

}  // namespace fika::generate
