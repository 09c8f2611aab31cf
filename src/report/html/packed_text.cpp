#include "packed_text.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>

#include <libdeflate.h>

namespace fika::report {
namespace {

std::string compressed(std::string_view text) {
    constexpr int quick_level = 3;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(quick_level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string bytes(libdeflate_zlib_compress_bound(compressor.get(), text.size()), '\0');
    bytes.resize(libdeflate_zlib_compress(compressor.get(), text.data(), text.size(), bytes.data(), bytes.size()));
    return bytes;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    text.reserve((bytes.size() + 2) / 3 * 4);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
        std::uint32_t bits = 0;
        for (std::size_t byte = 0; byte < 3; ++byte)
            bits = bits << 8U | (byte < count ? static_cast<unsigned char>(bytes[at + byte]) : 0U);
        for (std::size_t digit = 0; digit < 4; ++digit)
            text += digit <= count ? digits[bits >> (18 - 6 * digit) & 63U] : '=';
    }
    return text;
}

}  // namespace

std::string packed_text(std::string_view text) { return base64(compressed(text)); }

}  // namespace fika::report
