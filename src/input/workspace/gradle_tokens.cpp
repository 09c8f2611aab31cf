#include "gradle_tokens.hpp"

#include <algorithm>

#include "fika/support/base/ascii.hpp"

namespace fika::workspace {
namespace {

void skip_past(std::string_view& text, std::string_view end) {
    const std::size_t at = text.find(end);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
}

ScriptToken take_string(std::string_view& text) {
    const bool is_long = text.starts_with(std::string(3, text[0]));
    const std::string_view quote = text.substr(0, is_long ? 3 : 1);
    text.remove_prefix(quote.size());
    ScriptToken token{ScriptToken::Kind::string, {}};
    for (; !text.empty() && !text.starts_with(quote) && (is_long || text[0] != '\n'); text.remove_prefix(1)) {
        const char next = text.size() > 1 ? text[1] : ' ';
        if (text[0] == '$' && quote[0] == '"' && (next == '{' || next == '_' || is_letter(next)))
            token.kind = ScriptToken::Kind::template_string;
        if (text[0] == '\\' && text.size() > 1) text.remove_prefix(1);
        token.text += text[0];
    }
    if (text.starts_with(quote)) text.remove_prefix(quote.size());
    return token;
}

ScriptToken take_word_or_mark(std::string_view& text) {
    const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_byte) - text.begin());
    ScriptToken token{letters > 0 ? ScriptToken::Kind::word : ScriptToken::Kind::mark,
                      std::string(text.substr(0, std::max<std::size_t>(letters, 1)))};
    text.remove_prefix(token.text.size());
    return token;
}

bool ends_statement(ScriptTokens tokens, std::size_t at) {
    if (!tokens[at].is_mark("\n")) return tokens[at].is_mark(";)]}");
    const bool is_unfinished = at > 0 && tokens[at - 1].is_mark(",=+:");
    return !is_unfinished && !(at + 1 < tokens.size() && tokens[at + 1].is_mark("."));
}

}  // namespace

std::vector<ScriptToken> script_tokens(std::string_view script) {
    std::vector<ScriptToken> tokens;
    while (!script.empty()) {
        const bool is_blank_line = script[0] == '\n' && !tokens.empty() && tokens.back().is_mark("\n");
        if (script.starts_with("//")) {
            script.remove_prefix(std::min(script.find('\n'), script.size()));
        } else if (script.starts_with("/*")) {
            skip_past(script, "*/");
        } else if (script[0] == ' ' || script[0] == '\t' || script[0] == '\r' || is_blank_line) {
            script.remove_prefix(1);
        } else {
            tokens.push_back(script[0] == '"' || script[0] == '\'' ? take_string(script) : take_word_or_mark(script));
        }
    }
    return tokens;
}

ScriptTokens leading_brackets(ScriptTokens tokens) {
    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].is_mark("([{")) ++depth;
        if (tokens[at].is_mark(")]}") && --depth == 0) return tokens.first(at + 1);
    }
    return tokens;
}

ScriptTokens leading_statement(ScriptTokens tokens) {
    std::size_t at = 0;
    while (at < tokens.size() && !ends_statement(tokens, at))
        at += tokens[at].is_mark("([{") ? leading_brackets(tokens.subspan(at)).size() : 1;
    return tokens.first(at);
}

}  // namespace fika::workspace
