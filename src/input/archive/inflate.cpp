#include "inflate.hpp"

#include <new>

#include <libdeflate.h>

#include "fika/support/base/error.hpp"

namespace fika::archive {

Buffer inflate(std::string_view compressed, std::uint64_t size, Framing framing) {
    constexpr std::uint64_t best_possible_ratio = 1032;
    if (size / best_possible_ratio > compressed.size()) throw FormatError("it claims a size that its data cannot have");

    // Scratch tables only, kept because most entries are so small that allocating them would show.
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();

    const auto decompress = framing == Framing::raw ? libdeflate_deflate_decompress : libdeflate_zlib_decompress;
    return Buffer::filled(size, [&](char* out) {
        if (decompress(decompressor.get(), compressed.data(), compressed.size(), out, size, nullptr) !=
            LIBDEFLATE_SUCCESS) {
            throw FormatError("its compressed data is damaged");
        }
    });
}

std::uint32_t crc32(std::string_view bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

}  // namespace fika::archive
