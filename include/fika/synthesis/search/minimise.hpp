#pragma once

#include <functional>

#include "fika/synthesis/sequence/sequence.hpp"

namespace fika::search {

/// A shorter and plainer sequence that `still_works`, which is asked at most `budget` times.
sequence::Sequence minimised(sequence::Sequence sequence,
                             const std::function<bool(const sequence::Sequence&)>& still_works, unsigned budget);

}  // namespace fika::search
