#include "packed_text.hpp"

#include <memory>
#include <new>

#include <libdeflate.h>
extern "C" {
#include <b64/cencode.h>
}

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
    std::string text(2 * bytes.size() + 8, '\0');
    base64_encodestate state;
    base64_init_encodestate(&state);
    int size = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
    size += base64_encode_blockend(text.data() + size, &state);
    text.resize(static_cast<std::size_t>(size));
    std::erase(text, '\n');
    return text;
}

}  // namespace

std::string packed_text(std::string_view text) { return base64(compressed(text)); }

}  // namespace fika::report
