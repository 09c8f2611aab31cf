#include "syntax_tree.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "lexer.hpp"

extern "C" const TSLanguage* tree_sitter_java();

namespace fika::source {
namespace {

constexpr auto syntax_names = std::to_array<std::pair<std::string_view, Syntax>>({
    {"class_declaration", Syntax::type_declaration},
    {"interface_declaration", Syntax::type_declaration},
    {"enum_declaration", Syntax::type_declaration},
    {"record_declaration", Syntax::type_declaration},
    {"annotation_type_declaration", Syntax::type_declaration},
    {"class_body", Syntax::class_body},
    {"enum_body_declarations", Syntax::class_body},
    {"method_declaration", Syntax::method},
    {"constructor_declaration", Syntax::constructor},
    {"compact_constructor_declaration", Syntax::compact_constructor},
    {"field_declaration", Syntax::field},
    {"constant_declaration", Syntax::field},
    {"enum_constant", Syntax::enum_constant},
    {"static_initializer", Syntax::static_initialiser},
    {"block", Syntax::block},
    {"constructor_body", Syntax::block},
    {"switch_block", Syntax::block},
    {"switch_block_statement_group", Syntax::block},
    {"modifiers", Syntax::modifiers},
    {"static", Syntax::static_keyword},
    {"formal_parameter", Syntax::parameter},
    {"spread_parameter", Syntax::spread_parameter},
    {"type_bound", Syntax::type_bound},
    {"generic_type", Syntax::generic_type},
    {"scoped_type_identifier", Syntax::scoped_type},
    {"field_access", Syntax::scoped_type},  // As in `a.B::new`.
    {"array_type", Syntax::array_type},
    {"identifier", Syntax::identifier},
    {"method_invocation", Syntax::call},
    {"object_creation_expression", Syntax::creation},
    {"explicit_constructor_invocation", Syntax::constructor_call},
    {"method_reference", Syntax::method_reference},
    {"enhanced_for_statement", Syntax::for_each},
    {"if_statement", Syntax::condition},
    {"for_statement", Syntax::condition},
    {"while_statement", Syntax::condition},
    {"do_statement", Syntax::condition},
    {"switch_expression", Syntax::condition},
    {"ternary_expression", Syntax::condition},
    {"try_with_resources_statement", Syntax::try_with_resources},
    {"resource", Syntax::resource},
    {"record_pattern", Syntax::record_pattern},
});

/// In the order of `Field`.
constexpr auto field_names =
    std::to_array<std::string_view>({"name", "type", "body", "parameters", "type_parameters", "dimensions", "element",
                                     "superclass", "arguments", "constructor", "value", "resources"});

/// The grammar's numbers for its names, so that no string is compared during a walk.
struct Grammar {
    Grammar() : syntax(ts_language_symbol_count(tree_sitter_java())) {
        for (std::size_t symbol = 0; symbol < syntax.size(); ++symbol) {
            const std::string_view name = ts_language_symbol_name(tree_sitter_java(), static_cast<TSSymbol>(symbol));
            for (const auto& known : syntax_names) {
                if (known.first == name) syntax[symbol] = known.second;
            }
        }
        std::ranges::transform(field_names, fields.begin(), [](std::string_view name) {
            return ts_language_field_id_for_name(tree_sitter_java(), name.data(),
                                                 static_cast<std::uint32_t>(name.size()));
        });
    }

    std::vector<Syntax> syntax;
    std::array<TSFieldId, field_names.size()> fields{};
};

const Grammar& grammar() {
    static const Grammar java;
    return java;
}

}  // namespace

TSTree* parse_with(const TSLanguage* language, std::string_view text) {
    const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
    if (!ts_parser_set_language(parser.get(), language)) {
        throw std::logic_error("the tree-sitter library does not fit a grammar");
    }
    return ts_parser_parse_string(parser.get(), nullptr, text.data(), static_cast<std::uint32_t>(text.size()));
}

TSTree* parse_java(std::string_view text) { return parse_with(tree_sitter_java(), text); }

SyntaxTree::SyntaxTree(std::string_view text, const Focus& focus)
    : text_(text), digest_(make_digest(text, focus)), tree_(parse_java(digest_.text), ts_tree_delete) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        line_ends_.push_back(static_cast<std::uint32_t>(at));
    }
}

Syntax SyntaxTree::syntax(TSNode node) {
    if (ts_node_is_null(node)) return Syntax::other;
    const TSSymbol symbol = ts_node_symbol(node);
    const std::vector<Syntax>& known = grammar().syntax;
    return symbol < known.size() ? known[symbol] : Syntax::other;
}

TSNode SyntaxTree::child(TSNode node, Field field) {
    if (ts_node_is_null(node)) return node;
    return ts_node_child_by_field_id(node, grammar().fields[static_cast<std::size_t>(field)]);
}

TSNode SyntaxTree::first_child(TSNode node) { return ts_node_is_null(node) ? node : ts_node_named_child(node, 0); }

TSNode SyntaxTree::last_child(TSNode node) {
    return ts_node_is_null(node) ? node : ts_node_child(node, ts_node_child_count(node) - 1);
}

std::vector<TSNode> SyntaxTree::children(TSNode node) {
    std::vector<TSNode> nodes;
    if (ts_node_is_null(node)) return nodes;
    Cursor cursor(node);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor.state); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor.state)) {
        nodes.push_back(ts_tree_cursor_current_node(&cursor.state));
    }
    return nodes;
}

std::uint32_t SyntaxTree::start(TSNode node) const {
    if (ts_node_is_null(node)) return 0;
    const std::uint32_t at = ts_node_start_byte(node);
    return at < digest_.origins.size() ? digest_.origins[at] : static_cast<std::uint32_t>(text_.size());
}

std::uint32_t SyntaxTree::end(TSNode node) const {
    const std::uint32_t at = ts_node_is_null(node) ? 0 : ts_node_end_byte(node);
    return at > 0 ? digest_.origins[at - 1] + 1 : 0;
}

std::string_view SyntaxTree::text(std::uint32_t start, std::uint32_t end) const {
    return text_.substr(start, std::max(start, end) - start);
}

std::string_view SyntaxTree::name(TSNode node) const {
    const std::string_view word = text(node);
    return word.find('\\') == std::string_view::npos ? word : spellings_.emplace_front(unescaped(word));
}

std::string_view SyntaxTree::documented_text(TSNode node) const {
    const std::uint32_t* comment = lookup(digest_.documentation, start(node));
    return text(comment != nullptr ? *comment : start(node), end(node));
}

Line SyntaxTree::line_at(std::uint32_t offset) const {
    return static_cast<Line>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin()) + 1;
}

}  // namespace fika::source
