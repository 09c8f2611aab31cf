#pragma once

#include "search_types.hpp"

namespace fika::generate {

/// Remembers what spoiled a run that was aimed at the goal, if no run that was spoiled came nearer.
void note_failure(Goal& goal, const search::Guide& guide, const SequenceRun& run);

/// Says what stopped the run that came nearest.
SiteResult explain_miss(SearchState& state, Goal& goal);

}  // namespace fika::generate
