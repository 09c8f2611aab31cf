#pragma once

#include "fika/evidence/excerpts/records.hpp"

namespace fika::excerpts {

/// Of source text, summed over all records.
inline constexpr std::size_t usual_text_bytes = 48 * Limits::mebibyte;

/// Keeps the records of the usual number of paths to each goal. If their text is more than `most_bytes`, they keep only
/// the imports that it names, and then each goal keeps as many paths as fit, but at least one.
void keep_in_proportion(Records& records, const Workers& workers, std::size_t most_bytes = usual_text_bytes);

}  // namespace fika::excerpts
