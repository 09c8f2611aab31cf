#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace fika::search {

/// SplitMix64. The distributions of <random> differ between libraries, and a seed must mean the same everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    /// `end` must not be 0.
    std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(next() % end); }
    /// Like `below`, but the lower the likelier.
    std::uint32_t early(std::size_t end) { return below(below(end) + 1); }
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    bool percent(unsigned chance) { return below(100) < chance; }
    /// For a choice between equals.
    bool coin() { return percent(50); }

    /// These must not be empty.
    template <typename Range>
    const auto& pick(const Range& values) {
        return values[below(std::size(values))];
    }
    template <typename Range>
    const auto& pick_early(const Range& values) {
        return values[early(std::size(values))];
    }

    /// The position of a weight, drawn in proportion to it.
    std::size_t weighted(std::initializer_list<double> weights) {
        double rest = 0;
        for (const double weight : weights) rest += weight;
        rest *= fraction();
        std::size_t at = 0;
        for (const double weight : weights) {
            rest -= weight;
            if (rest < 0) return at;
            ++at;
        }
        return 0;
    }

private:
    std::uint64_t state_;
};

/// Keeps one of the things that it is offered, each with a chance in proportion to its weight.
template <typename Thing>
class WeightedChoice {
public:
    explicit WeightedChoice(Random& random) : random_(random) {}

    /// True if it is the one chosen so far.
    bool offer(Thing* thing, double weight) {
        total_ += weight;
        const bool wins = weight > 0 && random_.fraction() * total_ <= weight;
        if (wins) chosen_ = thing;
        return wins;
    }
    /// Null if nothing had any weight.
    [[nodiscard]] Thing* chosen() const { return chosen_; }

private:
    Random& random_;
    double total_ = 0;
    Thing* chosen_ = nullptr;
};

}  // namespace fika::search
