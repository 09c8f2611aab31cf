#pragma once

#include <cstdint>
#include <string_view>

#include "fika/support/base/buffer.hpp"

namespace fika::archive {

enum class Framing { raw, zlib };

/// Throws FormatError unless the data inflates to exactly `size` bytes.
Buffer inflate(std::string_view compressed, std::uint64_t size, Framing framing);

std::uint32_t crc32(std::string_view bytes);

}  // namespace fika::archive
