#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fika/execution/worker/class_bytes.hpp"
#include "fika/support/base/byte_reader.hpp"

namespace fika::worker {

/// Writes what the worker's `WireReader` reads. Numbers are big-endian. Text and bytes follow their length, and a list
/// its count. Text is UTF-8, in which a lone surrogate takes three bytes, so every Java string survives.
class Writer {
public:
    Writer& u8(std::uint8_t value) { return number(value, 1); }
    Writer& u32(std::uint32_t value) { return number(value, 4); }
    Writer& u64(std::uint64_t value) { return number(value, 8); }
    Writer& flag(bool value) { return u8(value ? 1 : 0); }
    Writer& count(std::size_t value) { return number(value, 4); }
    /// Also for bytes.
    Writer& text(std::string_view value) { return count(value.size()).raw(value); }
    Writer& texts(const std::vector<std::string>& values);
    Writer& classes(const Classes& values);
    /// Without a length.
    Writer& raw(std::string_view value);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

private:
    Writer& number(std::uint64_t value, unsigned width);

    std::string bytes_;
};

/// Reads what the worker's `WireWriter` writes. Every read past the end throws FormatError.
class Reader : public BigEndianReader {
public:
    explicit Reader(std::string_view part) : BigEndianReader(part) {}

    bool flag() { return u8() != 0; }
    /// Also for bytes.
    std::string text() { return std::string(bytes(u32())); }

    /// A count, then `read(*this)` for each element.
    template <typename Read>
    auto list(const Read& read) {
        std::vector<decltype(read(*this))> values;
        for (std::uint32_t left = u32(); left > 0; --left) values.push_back(read(*this));
        return values;
    }
};

}  // namespace fika::worker
