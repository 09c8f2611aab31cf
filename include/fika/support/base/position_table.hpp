#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace fika {

/// Finds items by their hash in a list that the caller keeps. A slot takes eight bytes, a quarter of what a map from
/// names would, and a miss reads nothing but the slots.
class PositionTable {
public:
    /// Makes room for this many items in all.
    void reserve(std::size_t count) {
        if (count * 2 < slots_.size()) return;
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(count * 2 + 1)));
        for (const Slot slot : old) {
            if (slot.position != none) place(slot);
        }
    }

    void add(std::uint32_t hash, std::size_t position) {
        reserve(++size_);
        place({hash, static_cast<std::uint32_t>(position)});
    }

    /// A position that was added with this hash, and that `is_wanted` accepts.
    template <typename Predicate>
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t hash, const Predicate& is_wanted) const {
        if (slots_.empty()) return std::nullopt;
        for (std::size_t at = wrap(hash); slots_[at].position != none; at = wrap(at + 1)) {
            if (slots_[at].hash == hash && is_wanted(slots_[at].position)) return slots_[at].position;
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t position = none;
    };

    [[nodiscard]] std::size_t wrap(std::size_t at) const { return at & (slots_.size() - 1); }

    void place(Slot slot) {
        std::size_t at = wrap(slot.hash);
        while (slots_[at].position != none) at = wrap(at + 1);
        slots_[at] = slot;
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
};

}  // namespace fika
