#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "fika/support/base/byte_reader.hpp"

namespace fika {

/// For tables in memory only. Names are hashed millions of times, and this takes a third of std::hash's time.
inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
    __extension__ using Wide = unsigned __int128;
    const auto mix = [](std::uint64_t a, std::uint64_t b) {
        const Wide product = Wide{a ^ 0x9E3779B97F4A7C15U} * (b ^ 0xC2B2AE3D27D4EB4FU);
        return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    };
    const auto word = [&](std::size_t at) { return load<std::uint64_t, std::endian::native>(text.data() + at); };
    const std::size_t size = text.size();
    std::uint64_t state = seed + size;
    if (size < 8) {
        std::uint64_t bytes = 0;
        for (const char c : text) bytes = bytes << 8U | static_cast<unsigned char>(c);
        return mix(bytes, state);
    }
    std::size_t at = 0;
    for (; at + 16 < size; at += 16) state = mix(word(at), word(at + 8) ^ state);
    return mix(word(at + 8 < size ? at : size - 8), word(size - 8) + state);
}

template <typename Key>
struct Hash : std::hash<Key> {};

template <>
struct Hash<std::string_view> {
    std::size_t operator()(std::string_view text) const { return hash_text(text); }
};

template <>
struct Hash<std::string> : Hash<std::string_view> {};

}  // namespace fika
