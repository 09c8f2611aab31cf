#include "fika/input/source/flaws.hpp"

#include <array>

#include "fika/support/base/strings.hpp"
#include "flaw_rules.hpp"
#include "lexer.hpp"

namespace fika::source {
namespace {

/// Most broken texts fail here, which is far cheaper than the parser's search for a repair.
bool brackets_pair_up(std::string_view text) {
    constexpr std::string_view opening = "([{";
    constexpr std::string_view closing = ")]}";
    std::string expected;
    Lexer lexer(text);
    while (const Token token = lexer.next()) {
        if (token.kind != Token::Kind::symbol) continue;
        if (const std::size_t at = opening.find(token.text[0]); at != std::string_view::npos) {
            expected += closing[at];
        } else if (contains(closing, token.text)) {
            if (!expected.ends_with(token.text[0])) return false;
            expected.pop_back();
        }
    }
    return expected.empty();
}

/// The grammar takes a keyword for a name wherever the keyword cannot stand.
bool is_keyword(std::string_view word) {
    constexpr auto keywords = std::to_array<std::string_view>(
        {"break",   "case",   "catch",  "class",      "continue", "default", "do",      "else",      "extends",
         "finally", "for",    "if",     "implements", "import",   "new",     "private", "protected", "public",
         "return",  "static", "switch", "throw",      "throws",   "try",     "while"});
    return std::ranges::binary_search(keywords, word);
}

bool has_target(const Node& jump) {
    for (const Node* node = &jump; !node->is_root() && !node->is_type_body(); node = &node->parent()) {
        if (node->is({"for_statement", "enhanced_for_statement", "while_statement", "do_statement", "labeled_statement",
                      "switch_block"})) {
            return true;
        }
    }
    return false;
}

/// What the grammar allows and Java does not.
bool is_misplaced(const Node& node) {
    if (!node.is_named || node.is_root()) return false;
    if (node.is({"identifier", "type_identifier"})) return is_keyword(node.text);
    if (node.is({"break_statement", "continue_statement"})) return !has_target(node);
    const Node& parent = node.parent();
    if (parent.is_root()) return node.kind.ends_with("_statement") || node.kind == "block";
    if (node.kind == "local_variable_declaration") return parent.is({"if_statement", "while_statement"});
    return parent.kind == "expression_statement" && parent.parent().kind != "switch_rule" &&
           !node.is({"assignment_expression", "update_expression", "method_invocation", "object_creation_expression",
                     "switch_expression"});
}

}  // namespace

std::vector<Flaw> find_flaws(std::string_view text) {
    if (!brackets_pair_up(text)) return {{Flaw::Kind::brackets}};
    const NodeList list(text);
    if (list.has_errors) return {{Flaw::Kind::syntax}};

    std::vector<Flaw> flaws;
    if (std::ranges::any_of(list.nodes, is_misplaced)) flaws.push_back({Flaw::Kind::misplaced});
    add_flow_flaws(list, flaws);
    add_name_flaws(list, flaws);
    sort_unique(flaws);
    return flaws;
}

}  // namespace fika::source
