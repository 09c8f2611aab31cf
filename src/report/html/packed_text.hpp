#pragma once

#include <string>
#include <string_view>

namespace fika::report {

/// Compressed in zlib's format, then in Base64: what a browser can unpack by itself.
std::string packed_text(std::string_view text);

}  // namespace fika::report
