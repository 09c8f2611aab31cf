#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "fika/input/source/outline.hpp"

namespace fika::gaps {

using source::Line;
using source::Lines;

/// A name, keyword, literal, operator or bracket.
struct Token {
    std::string_view text;
    Line line = 0;
    std::uint32_t statement = 0;
    std::uint32_t partner = 0;  ///< Of a bracket, the position of the other.

    [[nodiscard]] bool is(std::string_view other) const { return text == other; }
    [[nodiscard]] bool is_any(std::initializer_list<std::string_view> others) const {
        return std::ranges::find(others, text) != others.end();
    }
    [[nodiscard]] bool is_name() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_capitalised() const { return text[0] >= 'A' && text[0] <= 'Z'; }
    [[nodiscard]] bool opens() const { return text[0] == '(' || text[0] == '[' || text[0] == '{'; }
    [[nodiscard]] bool closes() const { return text[0] == ')' || text[0] == ']' || text[0] == '}'; }
};

/// A statement or declaration, or the header of one that ends in a block. A compiler may give its code any of its
/// lines.
struct Statement {
    std::uint32_t first = 0;  ///< The positions of tokens. Those of a block in between have statements of their own.
    std::uint32_t last = 0;
    std::uint32_t block = 0;  ///< The position of the brace around it.
};

/// Java text, cut into statements by its brackets alone. That is many times faster than parsing it.
class Statements {
public:
    /// Accepts any text, which must outlive this.
    explicit Statements(std::string_view text);

    /// The tokens lie at the positions from `begin` to before `end`. The two on each side of them can be read too.
    [[nodiscard]] static std::uint32_t begin() { return margin; }
    [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(tokens_.size()) - margin; }
    const Token& operator[](std::uint32_t position) const { return tokens_[position]; }

    [[nodiscard]] const Statement& around(std::uint32_t position) const {
        return statements_[tokens_[position].statement];
    }
    [[nodiscard]] Lines lines_around(std::uint32_t position) const {
        return {tokens_[around(position).first].line, tokens_[around(position).last].line};
    }
    [[nodiscard]] std::span<const Token> tokens_around(std::uint32_t position) const {
        return std::span(tokens_).subspan(around(position).first, around(position).last - around(position).first + 1);
    }
    /// Those of all statements that have a token on the line. None for a blank line or a comment.
    [[nodiscard]] std::span<const Token> tokens_at(Line line) const;

private:
    static constexpr std::uint32_t margin = 2;

    void read_tokens(std::string_view text);
    void pair_brackets();
    void cut();
    [[nodiscard]] bool opens_block(std::uint32_t brace, bool in_array) const;

    std::vector<Token> tokens_;
    std::vector<Statement> statements_;
    std::vector<Statement> by_line_;  ///< What `tokens_at` gives, as positions.
};

}  // namespace fika::gaps
