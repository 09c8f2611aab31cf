#pragma once

#include "drafts.hpp"

namespace fika::generate {

/// One test that leaves static state behind, and one that then fails or does harm. They can be the same.
struct Conflict {
    std::size_t culprit;
    std::size_t victim;
    std::string side_effect;  ///< The victim's, if that is what went wrong.
};

/// A build runs all tests in one JVM, in an order of its own. This runs them forwards and backwards.
std::optional<Conflict> find_conflict(std::span<const Draft* const> drafts, search::Runner& runner);

}  // namespace fika::generate
