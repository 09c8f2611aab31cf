#pragma once

#include "fika/execution/worker/probes.hpp"
#include "fika/synthesis/search/random.hpp"
#include "fika/synthesis/sequence/sequence.hpp"

namespace fika::search {

/// Looks for a literal that seems to have become one operand of a comparison which went the wrong way, and moves it
/// to the other. False if there is none.
bool satisfy(sequence::Sequence& sequence, const worker::Trace::Comparison& comparison, Random& random);

}  // namespace fika::search
