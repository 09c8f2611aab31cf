#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fika::platform {

/// Whether a POSIX extended expression matches the whole text. Nothing if it is malformed.
std::optional<bool> matches_expression(std::string_view expression, const std::string& text);

}  // namespace fika::platform
