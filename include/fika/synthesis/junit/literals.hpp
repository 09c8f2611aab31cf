#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fika::junit {

/// `5L`, `(byte) 1`, `'a'`, `Double.NaN`: an expression of exactly the primitive `type`, which is a descriptor.
std::string primitive_text(std::string_view type, std::uint64_t bits);

/// In quotes, and in ASCII.
std::string string_text(std::string_view text);

/// `text` without what a Java name cannot hold, and never a keyword.
std::string identifier(std::string_view text);

}  // namespace fika::junit
