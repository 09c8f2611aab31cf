#pragma once

#include <functional>

#include "fika/synthesis/sequence/sequence.hpp"

/// Changes to sequences that keep them well formed.
namespace fika::search {

/// For where any text will do.
inline constexpr std::string_view plain_word = "example";

/// What it takes to make `object`, with the calls on it and its parts among the first `end` statements.
/// `object` is renumbered.
sequence::Sequence slice(const sequence::Sequence& sequence, sequence::Variable& object, sequence::Variable end);

/// Without that statement, and all that need it.
sequence::Sequence without(const sequence::Sequence& sequence, sequence::Variable at);

/// Without the values that nothing uses. Calls stay, and so does the last statement.
sequence::Sequence swept(const sequence::Sequence& sequence);

/// `add` gets the statements before `at`, and may add some. It may also change the statement that was at `at`, whose
/// inputs can then name those.
sequence::Sequence rewritten(const sequence::Sequence& sequence, sequence::Variable at,
                             const std::function<void(sequence::Sequence& before, sequence::Statement& next)>& add);

/// A shorter and plainer sequence that `still_works`, which is asked at most `budget` times.
sequence::Sequence minimised(sequence::Sequence sequence,
                             const std::function<bool(const sequence::Sequence&)>& still_works, unsigned budget);

}  // namespace fika::search
