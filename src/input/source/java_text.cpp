#include "fika/input/source/java_text.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"
#include "lexer.hpp"

namespace fika::source {

std::string declared_package(std::string_view text) {
    Lexer lexer(text);
    Token token = lexer.next();
    while (token && token.text != "package" && token.text != "import" && !token.is('{')) {
        if (token.is('(')) lexer.skip_group('(', ')');
        token = lexer.next();
    }
    if (token.text != "package") return {};
    // Kotlin needs no semicolon, and can quote a name.
    std::string name;
    for (bool awaits_word = true; (token = lexer.next());) {
        if (token.is('`')) continue;
        if (!(awaits_word ? token.is_word() : token.is('.'))) break;
        name += token.text;
        awaits_word = !awaits_word;
    }
    return replaced(name, '.', '/');
}

std::string Import::line() const {
    return "import " + modifier + (modifier.empty() ? "" : " ") + name + (alias.empty() ? "" : " as ") + alias + ";";
}

std::vector<Import> declared_imports(std::string_view text) {
    std::vector<Import> imports;
    Lexer lexer(text);
    for (Token token = lexer.next(); token && !token.is('{'); token = lexer.next()) {
        if (token.text != "import") continue;
        Import& declaration = imports.emplace_back();
        while ((token = lexer.next()) && !token.is(';')) {
            if (token.is_word() && !declaration.name.empty() && !declaration.name.ends_with('.')) {
                if (token.text == "as" && contains(declaration.name, ".")) {
                    declaration.alias = lexer.next().text;
                    continue;
                }
                declaration.modifier.swap(declaration.name);
            }
            declaration.name += token.text;
        }
    }
    return imports;
}

std::vector<std::string_view> top_level_types(std::string_view text) {
    std::vector<std::string_view> names;
    Lexer lexer(text);
    std::string_view before;
    while (const Token token = lexer.next()) {
        if (token.is('{')) lexer.skip_group('{', '}');
        if (token.is_word() && (before == "class" || before == "interface" || before == "enum" || before == "record")) {
            names.push_back(token.text);
        }
        before = token.text;
    }
    return names;
}

std::vector<std::uint32_t> commentable_lines(std::string_view text) {
    std::vector<std::uint32_t> lines;
    Lexer lexer(text);
    Token token = lexer.next_or_comment();
    std::uint32_t line = 0;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1), ++line) {
        const char* const line_end = text.data() + end;
        while (token && token.text.data() + token.text.size() <= line_end) token = lexer.next_or_comment();
        if (token.text.data() > line_end) lines.resize(line + 1, line);
    }
    lines.resize(line + 1, line);
    return lines;
}

std::string_view with_trailing_comment(std::string_view text, std::string_view code) {
    const auto start = static_cast<std::size_t>(code.data() - text.data());
    const std::size_t next = std::min(text.find_first_not_of(" \t,;", start + code.size()), text.size());
    return text.substr(next, 2) == "//" ? text.substr(start, text.find('\n', next) - start) : code;
}

}  // namespace fika::source
