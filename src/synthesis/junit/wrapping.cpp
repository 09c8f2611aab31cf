#include "wrapping.hpp"

#include <limits>

#include "fika/support/base/strings.hpp"

namespace fika::junit {
namespace {

/// Where the next line starts: as far out in the expression as can be, and then as late. 0 if there is no such place.
std::size_t break_within(std::string_view code, std::size_t room) {
    constexpr std::size_t shortest_line = 12;
    std::size_t best = 0;
    int least_depth = std::numeric_limits<int>::max();
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < room; ++at) {
        const char letter = code[at];
        if (quote != 0 || letter == '"' || letter == '\'') {
            at += letter == '\\' ? 1 : 0;
            quote = quote == 0 ? letter : letter == quote ? '\0' : quote;
            continue;
        }
        const bool ends_arrow = code.substr(0, at + 1).ends_with("->");
        depth += contains("({<", {&letter, 1}) ? 1 : contains(")}>", {&letter, 1}) && !ends_arrow ? -1 : 0;
        const std::string_view rest = code.substr(at);
        const bool follows = letter == ',' || letter == '=' || rest.starts_with(").") || ends_arrow;
        const bool opens = letter == '(' && !rest.starts_with("()") && at > 0 && code[at - 1] != ' ';
        if (at < shortest_line || !(follows || opens) || depth > least_depth) continue;
        best = at + 1;
        least_depth = depth;
    }
    return best;
}

}  // namespace

std::string wrapped_line(std::string_view code) {
    constexpr std::size_t width = 120;
    constexpr std::size_t body_indent = 8;
    const std::size_t own_indent = std::min(code.find_first_not_of(' '), code.size());
    std::string text;
    for (std::size_t indent = body_indent;; indent = 2 * body_indent + own_indent) {
        const std::size_t end = indent + code.size() > width ? break_within(code, width - indent) : 0;
        text.append(indent, ' ').append(end == 0 ? code : code.substr(0, end)).append(1, '\n');
        if (end == 0) return text;
        code = trim(code.substr(end));
    }
}

}  // namespace fika::junit
