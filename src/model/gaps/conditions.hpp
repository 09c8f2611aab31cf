#pragma once

#include <string_view>
#include <vector>

#include "constants.hpp"

namespace fika::gaps {

/// The comparisons by which the code of a condition jumps, if it falls through where the condition holds: `>=` for
/// `a < b`. Operands that compilers treat differently are left out.
std::vector<std::string_view> jumps_of(const Statements& source, const Constants& constants, std::uint32_t first,
                                       std::uint32_t end);

/// `>=` for `<`.
std::string_view negated(std::string_view comparison);

}  // namespace fika::gaps
