#pragma once

#include <span>
#include <string>

namespace fika::generate {

/// Whole words from one line of `text`, few enough to read, that each of `others` has too, and `changed` lacks. Empty
/// if there are none.
std::string telling_part(std::string_view text, std::span<const std::string> others, std::string_view changed);

}  // namespace fika::generate
