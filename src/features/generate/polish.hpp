#pragma once

#include <functional>

#include "search_types.hpp"

namespace fika::generate {

/// The sequence as a person would rather have it, as far as it `still_works`: with objects that are made in the
/// plainest way that is known, a library's real objects for its mocks, and mocks for collaborators that are null or
/// anonymous classes. `values` are from a run of it.
sequence::Sequence polished(sequence::Sequence sequence, std::span<const sequence::Value> values,
                            std::string_view package, search::ComponentManager& manager,
                            const std::function<bool(const sequence::Sequence&)>& still_works);

}  // namespace fika::generate
