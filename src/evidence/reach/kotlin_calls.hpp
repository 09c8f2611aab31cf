#pragma once

#include "fika/evidence/reach/site.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"

namespace fika::reach {

/// Whether Kotlin makes this call with no word of it in the source. `of_class` are all the sites of its class.
bool is_added_by_kotlin(const program::Program& program, const Site& site, const source::InlinedCode::Origin& origin,
                        std::span<const Site> of_class);

}  // namespace fika::reach
