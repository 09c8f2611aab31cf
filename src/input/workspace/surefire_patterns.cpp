#include <algorithm>

#include "fika/input/workspace/jacoco_exclusions.hpp"
#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/regex.hpp"
#include "surefire.hpp"

namespace fika::workspace {
namespace {

constexpr std::string_view regex_start = "%regex[";

/// Nothing if the C library cannot read it, or may not read it as Java does.
std::optional<bool> matches_regex(std::string_view pattern, const std::string& file) {
    const std::string_view body = pattern.substr(regex_start.size(), pattern.size() - regex_start.size() - 1);
    bool in_brackets = false;
    for (std::size_t at = 0; at + 1 < body.size(); ++at) {
        const char next = body[at + 1];
        const bool is_escape = body[at] == '\\';
        if (is_escape && (in_brackets || is_letter_or_digit(next))) return std::nullopt;
        if (contains("(*+?}", body.substr(at, 1)) && (next == '?' || next == '+')) return std::nullopt;
        if (in_brackets && (body[at] == '[' || body[at] == '&')) return std::nullopt;
        in_brackets = body[at] == '[' || (in_brackets && body[at] != ']');
        if (is_escape) ++at;
    }
    return platform::matches_expression(body, file);
}

/// As Surefire's `ResolvedTest` does it.
bool matches_class(std::string_view pattern, std::string_view name) {
    const std::string file = std::string(name) + ".class";
    if (pattern.starts_with(regex_start)) return matches_regex(pattern, file).value_or(false);
    std::string glob(pattern);
    if (pattern.ends_with(".java") || pattern.ends_with(".class")) {
        glob = replaced(before_last(pattern, '.'), '.', '/') + ".class";
    } else if (!contains(pattern, "/")) {
        glob = pattern.ends_with(".*") ? replaced(before_last(pattern, '.'), '.', '/') + ".*"
                                       : replaced(pattern, '.', '/');
    }
    return matches_ant_pattern("**/" + glob, file) || matches_ant_pattern("**/" + glob + ".class", file);
}

}  // namespace

bool is_plain_pattern(std::string_view pattern) {
    if (contains(pattern, "#") || contains(pattern, "${")) return false;
    if (pattern.starts_with(regex_start)) return pattern.ends_with(']') && matches_regex(pattern, "").has_value();
    return pattern.find_first_of("?\\!") == std::string_view::npos && !pattern.starts_with('/') &&
           !pattern.ends_with('/');
}

bool TestTask::Choice::leaves_out(std::string_view name) const {
    return std::ranges::any_of(excludes, [&](const std::string& pattern) { return matches_class(pattern, name); });
}

bool TestTask::Choice::runs(std::string_view name) const {
    const auto matches = [&](const std::string& pattern) { return matches_class(pattern, name); };
    return (includes.empty() || std::ranges::any_of(includes, matches)) && !leaves_out(name);
}

}  // namespace fika::workspace
