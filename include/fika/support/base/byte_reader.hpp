#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace fika {

[[noreturn]] void throw_cut_off();

/// Reads an unsigned integer that the caller knows to be there.
template <typename Integer, std::endian Order>
Integer load(const char* bytes) {
    Integer value;
    std::memcpy(&value, bytes, sizeof value);
    if constexpr (Order != std::endian::native) {
        if constexpr (sizeof value == 2) return __builtin_bswap16(value);
        if constexpr (sizeof value == 4) return __builtin_bswap32(value);
        if constexpr (sizeof value == 8) return __builtin_bswap64(value);
    }
    return value;
}

/// A cursor over untrusted bytes. Every read past the end throws FormatError.
template <std::endian Order>
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::uint64_t start = 0) : rest_(bytes) { skip(start); }

    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    std::uint64_t u64() { return read<std::uint64_t>(); }

    // GCC stops inlining this in a large file, and the call then costs more than the work.
    [[gnu::always_inline]] std::string_view bytes(std::uint64_t count) {
        if (count > rest_.size()) [[unlikely]] {
            throw_cut_off();
        }
        const std::string_view taken(rest_.data(), count);
        rest_.remove_prefix(count);
        return taken;
    }

    void skip(std::uint64_t count) { bytes(count); }

    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

private:
    template <typename Integer>
    Integer read() {
        return load<Integer, Order>(bytes(sizeof(Integer)).data());
    }

    std::string_view rest_;
};

using BigEndianReader = ByteReader<std::endian::big>;
using LittleEndianReader = ByteReader<std::endian::little>;

}  // namespace fika
