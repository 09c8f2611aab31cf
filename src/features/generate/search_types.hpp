#pragma once

#include "fika/features/generate/generate.hpp"
#include "fika/synthesis/search/strategy.hpp"

/// The types of the search that nearly every part of this feature names.
namespace fika::generate {

using search::Candidate;
using search::Goal;
using search::Miss;
using search::Runner;
using search::SearchState;
using search::StrategyKind;
using search::Subject;
using sequence::SequenceRun;

}  // namespace fika::generate
