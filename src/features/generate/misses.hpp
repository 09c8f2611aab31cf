#pragma once

#include "fika/features/generate/generate.hpp"
#include "fika/synthesis/search/search_state.hpp"

namespace fika::generate {

/// Remembers what spoiled a run that was aimed at the goal, if no run that was spoiled came nearer.
void note_failure(search::Goal& goal, const search::Guide& guide, const sequence::SequenceRun& run);

/// Says what stopped the run that came nearest.
SiteResult explain_miss(search::SearchState& state, search::Goal& goal);

}  // namespace fika::generate
