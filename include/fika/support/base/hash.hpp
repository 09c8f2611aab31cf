#pragma once

#include <xxhash.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fika {

/// For tables in memory. Names are hashed millions of times, and XXH3 is much faster than std::hash.
inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

/// FNV-1a. Users have stored its values as SARIF fingerprints and OpenVEX ids, so it must never change.
constexpr std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return hash;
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
