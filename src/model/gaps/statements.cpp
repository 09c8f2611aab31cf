#include "statements.hpp"

#include "fika/input/source/tokens.hpp"
#include "fika/support/base/ascii.hpp"

namespace fika::gaps {
namespace {

bool starts_with_digit(std::string_view text) { return text[0] >= '0' && text[0] <= '9'; }

/// Whether two pieces of text that touch are one operator or number.
bool belong_together(const Token& token, std::string_view next) {
    const char last = token.text.back();
    if (token.is_number()) {
        const bool is_exponent = (last == 'e' || last == 'E') && !token.text.starts_with("0x");
        return next == "." || is_name_byte(next[0]) || (is_exponent && (next == "-" || next == "+"));
    }
    switch (last) {
        case '.': return starts_with_digit(next);
        case '-': return next == ">" && token.text.size() == 1;
        case '!': return next == "=";
        case '<':
        case '>': return token.text[0] == last && (next[0] == last || next == "=");
        case '=':
        case '&':
        case '|':
        case ':': return token.text == next;
        default: return false;
    }
}

}  // namespace

bool Token::is_name() const { return is_name_byte(text[0]) && !starts_with_digit(text); }
bool Token::is_number() const { return starts_with_digit(text) || (text[0] == '.' && text.size() > 1); }

Statements::Statements(std::string_view text) {
    read_tokens(text);
    pair_brackets();
    cut();
    by_line_.resize(tokens_[end() - 1].line + 1);
    for (std::uint32_t at = begin(); at < end(); ++at) {
        Statement& reach = by_line_[tokens_[at].line];
        reach.first = reach.first == 0 ? around(at).first : std::min(reach.first, around(at).first);
        reach.last = std::max({reach.last, around(at).last, at});
    }
}

std::span<const Token> Statements::tokens_at(Line line) const {
    if (line >= by_line_.size() || by_line_[line].first == 0) return {};
    return std::span(tokens_).subspan(by_line_[line].first, by_line_[line].last - by_line_[line].first + 1);
}

void Statements::read_tokens(std::string_view text) {
    const std::vector<std::string_view> pieces = source::code_tokens(text);
    tokens_.reserve(pieces.size() + margin + margin);
    tokens_.assign(margin, {";"});
    Line line = 1;
    std::size_t line_end = text.find('\n');
    for (const std::string_view piece : pieces) {
        for (; line_end < static_cast<std::size_t>(piece.data() - text.data()); ++line)
            line_end = text.find('\n', line_end + 1);
        Token& last = tokens_.back();
        if (last.text.data() + last.text.size() == piece.data() && belong_together(last, piece)) {
            last.text = {last.text.data(), last.text.size() + piece.size()};
        } else {
            tokens_.push_back({piece, line});
        }
    }
    tokens_.insert(tokens_.end(), margin, {";"});
}

/// A bracket without a partner is its own.
void Statements::pair_brackets() {
    std::vector<std::uint32_t> open;
    for (std::uint32_t at = begin(); at < end(); ++at) {
        tokens_[at].partner = at;
        if (tokens_[at].opens()) open.push_back(at);
        if (!tokens_[at].closes() || open.empty()) continue;
        std::swap(tokens_[at].partner, tokens_[open.back()].partner);
        open.pop_back();
    }
}

bool Statements::opens_block(std::uint32_t brace, bool in_array) const {
    const Token& before = tokens_[brace - 1];
    return !before.is_any({"=", "]", "(", ","}) && !(in_array && before.is("{"));
}

void Statements::cut() {
    struct Block {
        std::uint32_t brace = 0;
        std::uint32_t statement = 0;  ///< 0 between statements.
        std::uint32_t depth = 0;      ///< Of the brackets that are open in it.
    };
    statements_.emplace_back();
    std::vector<Block> blocks(1);
    for (std::uint32_t at = begin(); at < end(); ++at) {
        Token& token = tokens_[at];
        const bool ends_block = token.closes() && blocks.size() > 1 && token.partner == blocks.back().brace;
        if (ends_block) blocks.pop_back();
        Block& block = blocks.back();
        if (block.statement == 0) {
            block.statement = static_cast<std::uint32_t>(statements_.size());
            statements_.push_back({at, at, block.brace});
        }
        token.statement = block.statement;
        // After a lambda, an anonymous class or a switch, the expression around it goes on.
        const Token& next = tokens_[at + 1];
        if (ends_block && block.depth == 0 && (next.is_name() || next.is_any({"}", "{", "@", "(", "<", "++", "--"}))) {
            block.statement = 0;
            continue;
        }
        statements_[block.statement].last = at;
        if (token.text[0] == '{' && opens_block(at, block.depth > 0)) {
            blocks.push_back({at});
        } else if (token.opens()) {
            ++block.depth;
        } else if (token.closes() && !ends_block && block.depth > 0) {
            --block.depth;
        } else if (token.text[0] == ';' && block.depth == 0) {
            block.statement = 0;
        }
    }
}

}  // namespace fika::gaps
