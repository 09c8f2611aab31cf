#include <regex>

#include "fika/support/platform/regex.hpp"

namespace fika::platform {

std::optional<bool> matches_expression(std::string_view expression, const std::string& text) try {
    return std::regex_match(text, std::regex(std::string(expression), std::regex::extended | std::regex::nosubs));
} catch (const std::regex_error&) {
    return std::nullopt;
}

}  // namespace fika::platform
