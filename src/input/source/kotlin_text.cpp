#include "fika/input/source/kotlin_text.hpp"

#include "kotlin_lexer.hpp"

namespace fika::source {

std::vector<Import> kotlin_imports(std::string_view text) {
    std::vector<KotlinToken> tokens = kotlin_tokens(text);
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::comment; });
    // The tokens at the end spare the checks of bounds.
    tokens.resize(tokens.size() + 3);
    std::vector<Import> imports;
    for (std::size_t at = 0; tokens[at] && !tokens[at].is('{') && !tokens[at].is('='); ++at) {
        if (tokens[at].text != "import" || !tokens[at + 1].is_word() || !tokens[at + 2].is('.')) continue;
        Import& import = imports.emplace_back();
        import.name = tokens[++at].text;
        for (; tokens[at + 1].is('.') && tokens[at + 2]; at += 2) import.name.append(".").append(tokens[at + 2].text);
        if (tokens[at + 1].text == "as") import.alias = tokens[at + 2].text;
    }
    return imports;
}

std::vector<std::uint32_t> kotlin_commentable_lines(std::string_view text) {
    const std::vector<KotlinToken> tokens = kotlin_tokens(text);
    std::vector<std::uint32_t> lines;
    auto token = tokens.begin();
    std::uint32_t line = 0;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1), ++line) {
        const char* const line_end = text.data() + end;
        while (token != tokens.end() && (token->in_template || token->text.data() + token->text.size() <= line_end))
            ++token;
        if (token == tokens.end() || token->text.data() > line_end) lines.resize(line + 1, line);
    }
    lines.resize(line + 1, line);
    return lines;
}

}  // namespace fika::source
