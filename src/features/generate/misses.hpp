#pragma once

#include "campaign.hpp"

namespace fika::generate {

/// Remembers what spoiled a run that was aimed at the goal, if no run that was spoiled came nearer.
void note_setback(Goal& goal, const Guide& guide, const sequence::SequenceRun& run);

/// Says what stopped the run that came nearest.
SiteResult explain_miss(Campaign& campaign, Goal& goal);

}  // namespace fika::generate
