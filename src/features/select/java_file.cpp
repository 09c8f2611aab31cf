#include "java_file.hpp"

#include <map>

#include "fika/input/source/tokens.hpp"
#include "words.hpp"

namespace fika::select {
namespace {

using source::Member;
using TokenSpan = std::span<const std::string_view>;

/// Calls `visit(index)` for each token outside brackets, an opening one included, until it returns false.
template <typename Visit>
void for_each_outermost(TokenSpan tokens, const Visit& visit) {
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (depth == 0 && !visit(at)) return;
        if (tokens[at] == "(" || tokens[at] == "{" || tokens[at] == "[") ++depth;
        if (tokens[at] == ")" || tokens[at] == "}" || tokens[at] == "]") --depth;
    }
}

std::size_t header_size_of(TokenSpan tokens) {
    std::size_t size = tokens.size();
    for_each_outermost(tokens, [&](std::size_t at) {
        if (tokens[at] == "{" || tokens[at] == "=") size = at;
        return size == tokens.size();
    });
    return size;
}

/// The last word of the header, and each later one between a comma and an equals sign.
std::vector<std::string> field_names(TokenSpan tokens, std::size_t header_size) {
    std::vector<std::string> names(1);
    for_each_outermost(tokens, [&](std::size_t at) {
        if (at < header_size && is_name_byte(tokens[at].front())) names.front() = tokens[at];
        if (at > header_size + 1 && tokens[at] == "=" && tokens[at - 2] == ",") names.emplace_back(tokens[at - 1]);
        return true;
    });
    return names;
}

std::string method_label(const Member& member) {
    std::string label = std::string(member.name) + '(';
    for (const source::Parameter& parameter : member.parameters) {
        label.append(label.ends_with('(') ? "" : ", ").append(parameter.type);
        for (std::size_t left = parameter.dimensions; left > 0; --left) label += "[]";
    }
    return label += ')';
}

/// Hands each token to the innermost declaration around it.
class TokenAssigner {
public:
    explicit TokenAssigner(JavaFile& file)
        : file_(file), tokens_(source::code_tokens(file.text)), taken_(tokens_.size()) {}

    void run() {
        // The list grows as it is read. Inner classes come later, so they take their tokens first.
        std::vector<std::pair<source::TypeId, std::string>> types{{source::Outline::file, {}}};
        for (std::size_t at = 0; at < types.size(); ++at) {
            const std::string prefix = at > 0                  ? types[at].second + '$'
                                       : file_.package.empty() ? ""
                                                               : file_.package + '/';
            for (const source::TypeId id : file_.outline.types[types[at].first].types) {
                const source::Type& type = file_.outline.types[id];
                if (type.kind == source::Type::Kind::member) types.emplace_back(id, prefix + std::string(type.name));
            }
        }
        for (; types.size() > 1; types.pop_back())
            add_type(file_.outline.types[types.back().first], types.back().second);
        std::ranges::stable_sort(file_.declared, {}, &Declared::line);
        keep_loose(take(file_.text));
    }

private:
    Tokens take(std::string_view text) {
        const auto start_of = [](std::string_view token) { return token.data(); };
        Tokens tokens;
        for (auto token = std::ranges::lower_bound(tokens_, text.data(), {}, start_of);
             token != tokens_.end() && token->data() < text.data() + text.size(); ++token) {
            const auto at = static_cast<std::size_t>(token - tokens_.begin());
            if (!taken_[at]) tokens.push_back(*token);
            taken_[at] = true;
        }
        return tokens;
    }

    void add_type(const source::Type& type, const std::string& name) {
        std::map<std::string, unsigned> labels;
        for (const auto* members : {&type.initialisers, &type.methods}) {
            for (const source::MemberId id : *members) {
                Declared& declared = file_.declared.emplace_back(describe(id, name));
                if (const unsigned count = ++labels[declared.label]; count > 1)
                    declared.label += " #" + std::to_string(count);
            }
        }
        Declared rest{.type = name, .line = type.lines.first, .tokens = take(type.text)};
        rest.header_size = header_size_of(rest.tokens);
        // Commas and semicolons only separate members, so they are no change to the class itself.
        const auto body = rest.tokens.begin() + static_cast<std::ptrdiff_t>(rest.header_size);
        rest.tokens.erase(
            std::remove_if(body, rest.tokens.end(), [](auto token) { return token == "," || token == ";"; }),
            rest.tokens.end());
        file_.declared.push_back(std::move(rest));
    }

    Declared describe(source::MemberId id, const std::string& type) {
        const Member& member = file_.outline.members[id];
        Declared declared{.type = type, .member = id, .line = member.name_line, .tokens = take(member.text)};
        declared.header_size = header_size_of(declared.tokens);
        if (member.kind == Member::Kind::method || member.kind == Member::Kind::constructor) {
            declared.kind = Change::Kind::method;
            declared.label = method_label(member);
            declared.names = {std::string(member.name)};
        } else if (member.kind == Member::Kind::initialiser) {
            declared.kind = Change::Kind::initialiser;
            declared.label = member.is_static ? "static {}" : "{}";
        } else {
            declared.kind = Change::Kind::field;
            declared.names = field_names(declared.tokens, declared.header_size);
            declared.label = declared.names.front();
        }
        return declared;
    }

    void keep_loose(const Tokens& tokens) {
        bool skipping = false;
        for (const std::string_view token : tokens) {
            skipping = skipping || token == "package" || token == "import";
            if (!skipping && token != ";") file_.loose.push_back(token);
            if (token == ";") skipping = false;
        }
    }

    JavaFile& file_;
    Tokens tokens_;
    std::vector<bool> taken_;
};

}  // namespace

JavaFile::JavaFile(std::string utf8) : text(std::move(utf8)) {
    package = source::declared_package(text);
    imports = source::declared_imports(text);
    outline = source::parse_outline(text, source::Focus::on_declarations());
    TokenAssigner(*this).run();
}

}  // namespace fika::select
