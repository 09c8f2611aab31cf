#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace fika {

/// Bytes that stay at one address, whether they are on the heap, mapped, or part of a larger buffer.
/// Copies share the bytes, so views into them live as long as any copy.
class Buffer {
public:
    Buffer() = default;
    Buffer(std::shared_ptr<const void> owner, std::string_view bytes) : owner_(std::move(owner)), bytes_(bytes) {}

    /// `fill(char*)` writes all `size` bytes, which saves clearing them first.
    template <typename Fill>
    static Buffer filled(std::size_t size, const Fill& fill) {
        std::shared_ptr<char[]> storage(new char[size]);
        fill(storage.get());
        const std::string_view bytes(storage.get(), size);
        return {std::move(storage), bytes};
    }

    static Buffer copy_of(std::string_view bytes) {
        return filled(bytes.size(), [&](char* out) { bytes.copy(out, bytes.size()); });
    }

    /// `part` must lie within this buffer.
    [[nodiscard]] Buffer slice(std::string_view part) const { return {owner_, part}; }

    [[nodiscard]] std::string_view view() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

private:
    std::shared_ptr<const void> owner_;
    std::string_view bytes_;
};

}  // namespace fika
