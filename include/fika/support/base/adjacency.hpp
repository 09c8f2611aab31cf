#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace fika {

/// A list of values for each id, all in one array.
template <typename Key, typename Value>
class Adjacency {
public:
    Adjacency() = default;

    /// `list(add)` calls `add(key, value)` for every pair. It runs twice: to count, then to place. Order is kept.
    template <typename List>
    Adjacency(std::size_t keys, const List& list) : starts_(keys + 2) {
        list([&](Key key, const Value&) { ++starts_[key.index() + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        values_.resize(starts_.back());
        list([&](Key key, const Value& value) { values_[starts_[key.index() + 1]++] = value; });
    }

    std::span<const Value> operator[](Key key) const {
        return {values_.data() + starts_[key.index()], values_.data() + starts_[key.index() + 1]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Value> values_;
};

}  // namespace fika
