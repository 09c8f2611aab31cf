#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace fika {

/// An index into a flat vector, typed so that a class's id cannot stand for a method's. Default: none.
template <typename Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
    constexpr explicit operator bool() const { return index_ != none; }
    constexpr auto operator<=>(const Id&) const = default;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t index_ = none;
};

/// A vector that only its own kind of id can index.
template <typename Key, typename Value>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t size) : values_(size) {}
    IdVector(std::size_t size, const Value& value) : values_(size, value) {}

    Key add(Value value) {
        values_.push_back(std::move(value));
        return Key(values_.size() - 1);
    }

    Value& operator[](Key key) { return values_[key.index()]; }
    const Value& operator[](Key key) const { return values_[key.index()]; }

    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] bool empty() const { return values_.empty(); }
    [[nodiscard]] auto begin() { return values_.begin(); }
    [[nodiscard]] auto end() { return values_.end(); }
    [[nodiscard]] auto begin() const { return values_.begin(); }
    [[nodiscard]] auto end() const { return values_.end(); }

private:
    std::vector<Value> values_;
};

}  // namespace fika
