#pragma once

#include <string>

#include "fika/model/program/class.hpp"

namespace fika::excerpts {

/// A declaration that shows a member which the compiler supplies, and says so.
std::string implicit_declaration(const program::Method& method, std::string_view comment_on_super);

/// In that text, from 0, the line where a constructor calls its superclass's.
inline constexpr std::uint32_t implicit_super_line = 2;

}  // namespace fika::excerpts
