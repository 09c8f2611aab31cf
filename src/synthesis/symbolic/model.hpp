#pragma once

#include <span>
#include <vector>

#include "term.hpp"

namespace fika::symbolic {

/// An input variable, or one element of an input array.
struct Cell {
    const Unknown* unknown;
    std::int32_t index = 0;

    [[nodiscard]] std::uint64_t key() const {
        return std::uint64_t{unknown->id} << 32U | static_cast<std::uint32_t>(index);
    }
    bool operator==(const Cell&) const = default;
};

struct Assignment {
    Cell cell;
    Term value;
};

/// A value for every input: 0, or `a` for a char, unless it was given another.
class Model {
public:
    [[nodiscard]] static Term default_for(const Unknown& unknown);

    [[nodiscard]] Term operator[](Cell cell) const;
    void set(Cell cell, Term value);

private:
    [[nodiscard]] std::size_t position_of(Cell cell) const;

    std::vector<Assignment> values_;  ///< Sorted by key.
};

/// Computes terms under a model that stays as it is meanwhile, each node once.
class Evaluator {
public:
    Evaluator(Terms& terms, const Model& model) : model_(model), evaluation_(terms.next_evaluation()) {}

    Term operator()(Term term) const;
    /// Of a variable or element.
    [[nodiscard]] Cell cell_of(const Node& leaf) const;
    [[nodiscard]] bool satisfies(std::span<const Term> conditions) const;

private:
    const Model& model_;
    std::uint64_t evaluation_;
};

/// The variables and elements in the terms, those in indexes too, in a fixed order.
std::vector<const Node*> leaves_of(std::span<const Term> terms);

}  // namespace fika::symbolic
