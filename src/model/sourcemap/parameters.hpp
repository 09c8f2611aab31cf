#pragma once

#include <optional>
#include <vector>

#include "fika/input/source/outline.hpp"
#include "fika/model/program/class.hpp"

namespace fika::source {

/// Whether `declared` can be the parameters of `method`, less those that the compiler adds to a constructor.
/// Simple names can fit several overloads; then the one with the highest result is meant.
std::optional<int> parameter_fit(const program::Method& method, const std::vector<Parameter>& declared);

}  // namespace fika::source
