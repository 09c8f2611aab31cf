#include <regex.h>

#include "fika/support/platform/regex.hpp"

namespace fika::platform {

std::optional<bool> matches_expression(std::string_view expression, const std::string& text) {
    regex_t compiled;
    const std::string whole = "^(" + std::string(expression) + ")$";
    if (::regcomp(&compiled, whole.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return std::nullopt;
    const bool found = ::regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
    ::regfree(&compiled);
    return found;
}

}  // namespace fika::platform
