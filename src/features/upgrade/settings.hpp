#pragma once

#include <optional>

#include "comparison.hpp"

namespace fika::upgrade {

/// The first class of the library that the JDK or a container makes because the library lists it in `file`.
std::optional<Use> class_started_by(std::string_view file, const CodeInUse& code, const Limits& limits);

}  // namespace fika::upgrade
