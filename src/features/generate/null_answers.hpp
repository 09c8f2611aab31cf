#pragma once

#include <functional>

#include "search_types.hpp"

namespace fika::generate {

/// Has each mock return a word where the code asks it for a text, as far as the sequence `still_works`. Mockito's null
/// would end up in the values that the test asserts.
sequence::Sequence with_texts_stubbed(sequence::Sequence sequence, const sequence::Types& types, Runner& runner,
                                      const std::function<bool(const sequence::Sequence&)>& still_works);

}  // namespace fika::generate
