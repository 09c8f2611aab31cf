#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fika::source {

struct Token {
    enum class Kind : std::uint8_t {
        word,     ///< A name, a keyword or part of a number.
        symbol,   ///< One character.
        literal,  ///< A string, a text block or a character.
        comment,
        end,
    };

    Kind kind = Kind::end;
    std::string_view text;

    [[nodiscard]] bool is(char symbol) const { return kind == Kind::symbol && text[0] == symbol; }
    [[nodiscard]] bool is_word() const { return kind == Kind::word; }
    explicit operator bool() const { return kind != Kind::end; }
};

/// The name that a word with Unicode escapes spells.
std::string unescaped(std::string_view word);

/// Tells code from comments and literals, which is all that it takes to skip what need not be parsed.
/// It accepts any text.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Token next_or_comment();
    Token next();

    /// Takes tokens up to the `close` that matches an `open` just taken, and returns that.
    Token skip_group(char open, char close);

    /// The documentation comment before the token that `next` last returned, or nothing.
    [[nodiscard]] std::string_view documentation() const { return documentation_; }

private:
    [[nodiscard]] std::size_t end_of_comment(std::size_t start) const;
    [[nodiscard]] std::size_t end_of_literal(std::size_t start) const;

    std::string_view text_;
    std::size_t at_ = 0;
    std::string_view documentation_;
};

}  // namespace fika::source
