#include "fika/input/source/tokens.hpp"

#include <algorithm>
#include <string>

#include "fika/support/base/strings.hpp"
#include "lexer.hpp"

namespace fika::source {
namespace {

/// The escape of a line end, a star or a slash can end a comment early, and what follows is code.
bool may_hide_code(std::string_view comment) {
    if (!contains(comment, "\\u")) return false;
    const std::string plain = unescaped(comment);
    return comment.starts_with("//") ? plain.find_first_of("\n\r") != std::string::npos
                                     : plain.find("*/", 2) + 2 < plain.size();
}

/// JLS 3.10.6. The last line holds the closing quotes, so it is never blank.
std::vector<std::string_view> lines_without_margin(std::string_view text_block) {
    constexpr std::string_view blanks = " \t\f";
    std::vector<std::string_view> lines = split(text_block.substr(text_block.find('\n') + 1), '\n');
    std::size_t margin = std::string_view::npos;
    for (const std::string_view line : lines) margin = std::min(margin, line.find_first_not_of(blanks));
    for (std::string_view& line : lines) {
        line = line.substr(0, line.find_last_not_of(blanks) + 1);
        line.remove_prefix(std::min(margin, line.size()));
    }
    return lines;
}

}  // namespace

std::vector<std::string_view> code_tokens(std::string_view text) {
    std::vector<std::string_view> tokens;
    Lexer lexer(text);
    while (const Token token = lexer.next_or_comment()) {
        if (token.kind == Token::Kind::comment && !may_hide_code(token.text)) continue;
        // Nowhere else does a space between symbols matter: `a++ + b` is not `a + ++b`.
        const bool doubles_sign = (token.is('+') || token.is('-')) && !tokens.empty() && tokens.back() == token.text &&
                                  tokens.back().data() + 1 == token.text.data();
        if (doubles_sign) {
            tokens.back() = {tokens.back().data(), 2};
        } else {
            tokens.push_back(token.text);
        }
    }
    return tokens;
}

bool same_tokens(std::span<const std::string_view> first, std::span<const std::string_view> second) {
    return std::ranges::equal(first, second, [](std::string_view one, std::string_view other) {
        constexpr std::string_view quotes = R"(""")";
        return one == other || (one.starts_with(quotes) && other.starts_with(quotes) &&
                                lines_without_margin(one) == lines_without_margin(other));
    });
}

}  // namespace fika::source
