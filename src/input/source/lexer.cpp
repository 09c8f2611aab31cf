#include "lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/text.hpp"

namespace fika::source {
namespace {

/// The backslash is that of a Unicode escape.
constexpr std::array<bool, 256> word_bytes = [] {
    std::array<bool, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte)
        table[byte] = is_name_byte(static_cast<char>(byte)) || byte == '\\';
    return table;
}();

bool is_word_byte(char byte) { return word_bytes[static_cast<unsigned char>(byte)]; }
bool is_blank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

}  // namespace

std::string unescaped(std::string_view word) {
    std::string name;
    for (std::size_t at = word.find('\\'); at != std::string_view::npos; at = word.find('\\')) {
        name += word.substr(0, at);
        word.remove_prefix(std::min(word.find_first_not_of('u', at + 1), word.size()));
        const std::string_view digits = word.substr(0, 4);
        unsigned code = '?';
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        append_utf8(name, code);
        word.remove_prefix(digits.size());
    }
    return name += word;
}

Token Lexer::next_or_comment() {
    std::size_t start = at_;
    while (start < text_.size() && is_blank(text_[start])) ++start;
    if (start == text_.size()) return {Token::Kind::end, text_.substr(at_ = start)};

    const char first = text_[start];
    std::size_t end = start + 1;
    Token::Kind kind = Token::Kind::symbol;
    if (is_word_byte(first)) {
        kind = Token::Kind::word;
        while (end < text_.size() && is_word_byte(text_[end])) ++end;
    } else if (first == '"' || first == '\'') {
        kind = Token::Kind::literal;
        end = end_of_literal(start);
    } else if (first == '/' && end < text_.size() && (text_[end] == '/' || text_[end] == '*')) {
        kind = Token::Kind::comment;
        end = end_of_comment(start);
    }
    at_ = end;
    return {kind, {text_.data() + start, end - start}};
}

Token Lexer::next() {
    documentation_ = {};
    while (true) {
        const Token token = next_or_comment();
        if (token.kind != Token::Kind::comment) return token;
        if (token.text.starts_with("/**")) documentation_ = token.text;
    }
}

Token Lexer::skip_group(char open, char close) {
    for (std::size_t depth = 1;;) {
        const Token token = next_or_comment();
        if (token.is(open)) ++depth;
        if (!token || (token.is(close) && --depth == 0)) return token;
    }
}

std::size_t Lexer::end_of_comment(std::size_t start) const {
    if (text_[start + 1] == '/') return std::min(text_.find('\n', start), text_.size());
    // Slashes are rarer in comments than stars.
    for (std::size_t at = text_.find('/', start + 3); at != std::string_view::npos; at = text_.find('/', at + 1)) {
        if (text_[at - 1] == '*') return at + 1;
    }
    return text_.size();
}

std::size_t Lexer::end_of_literal(std::size_t start) const {
    const std::string_view quote = text_.substr(start, text_.substr(start, 3) == R"(""")" ? 3 : 1);
    for (std::size_t at = start + quote.size(); at < text_.size(); ++at) {
        if (text_[at] == '\\') {
            // The escape of a backslash is a backslash, and escapes what follows it in turn.
            const std::string_view code = text_.substr(at + 1, 5);
            if (code == "u005c" || code == "u005C") at += code.size();
            ++at;
        } else if (text_[at] == quote[0] && text_.substr(at, quote.size()) == quote) {
            return at + quote.size();
        } else if (text_[at] == '\n' && quote.size() == 1) {
            return at;
        }
    }
    return text_.size();
}

}  // namespace fika::source
