#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The words, strings and brackets of a script in Groovy or Kotlin.
namespace fika::workspace {

struct ScriptToken {
    enum class Kind : std::uint8_t { word, string, template_string, mark };

    Kind kind;
    std::string text;  ///< Of a string, without quotes and escapes. The end of a line is the mark `\n`.

    [[nodiscard]] bool is_mark(std::string_view marks) const {
        return kind == Kind::mark && marks.find(text) != std::string_view::npos;
    }
    [[nodiscard]] bool is_word(std::string_view word) const { return kind == Kind::word && text == word; }
};

using ScriptTokens = std::span<const ScriptToken>;

/// Without comments. Any text will do.
std::vector<ScriptToken> script_tokens(std::string_view script);

/// From the bracket that `tokens` start with to its partner.
ScriptTokens leading_brackets(ScriptTokens tokens);

/// Up to the end of the statement, or of the brackets around it.
ScriptTokens leading_statement(ScriptTokens tokens);

}  // namespace fika::workspace
