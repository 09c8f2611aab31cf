#pragma once

#include <string>
#include <string_view>

namespace fika::junit {

/// A line of a method's body, indented, and continued on further lines where it would pass column 120.
std::string wrapped_line(std::string_view code);

}  // namespace fika::junit
