#pragma once

#include <cstdint>
#include <forward_list>
#include <memory>
#include <string_view>
#include <vector>

#include <tree_sitter/api.h>

#include "digest.hpp"
#include "fika/input/source/outline.hpp"

namespace fika::source {

/// The kinds of node that an outline tells apart. Several of the grammar's can be one.
enum class Syntax : std::uint8_t {
    other,
    type_declaration,
    class_body,
    method,
    constructor,
    compact_constructor,
    field,
    enum_constant,
    static_initialiser,
    block,
    modifiers,
    static_keyword,
    parameter,
    spread_parameter,
    type_bound,
    generic_type,
    scoped_type,
    array_type,
    identifier,
    call,
    creation,
    constructor_call,
    method_reference,
    for_each,
    condition,
    try_with_resources,
    resource,
    record_pattern,
};

/// The names by which a node knows some of its children.
enum class Field : std::uint8_t {
    name,
    type,
    body,
    parameters,
    type_parameters,
    dimensions,
    element,
    superclass,
    arguments,
    constructor,
    value,
    resources,
};

/// The caller deletes the tree.
TSTree* parse_with(const TSLanguage* language, std::string_view text);
TSTree* parse_java(std::string_view text);

/// tree-sitter's tree of a file's digest, with positions given as they are in the file.
class SyntaxTree {
public:
    SyntaxTree(std::string_view text, const Focus& focus);

    /// Calls `enter(node, syntax)` and `leave()` around each named node, without recursion.
    template <typename Visitor>
    void walk(Visitor& visitor) const {
        Cursor cursor(ts_tree_root_node(tree_.get()));
        while (true) {
            const TSNode node = ts_tree_cursor_current_node(&cursor.state);
            if (ts_node_is_named(node)) {
                visitor.enter(node, syntax(node));
                if (ts_tree_cursor_goto_first_child(&cursor.state)) continue;
                visitor.leave();
            }
            while (!ts_tree_cursor_goto_next_sibling(&cursor.state)) {
                if (!ts_tree_cursor_goto_parent(&cursor.state)) return;
                visitor.leave();
            }
        }
    }

    /// Every member takes a null node, and answers as for an empty one.
    [[nodiscard]] static Syntax syntax(TSNode node);
    [[nodiscard]] static TSNode child(TSNode node, Field field);
    [[nodiscard]] static TSNode first_child(TSNode node);
    [[nodiscard]] static TSNode last_child(TSNode node);
    [[nodiscard]] static std::vector<TSNode> children(TSNode node);

    [[nodiscard]] std::uint32_t start(TSNode node) const;
    [[nodiscard]] std::uint32_t end(TSNode node) const;
    [[nodiscard]] std::string_view text(TSNode node) const { return text(start(node), end(node)); }
    [[nodiscard]] std::string_view text(std::uint32_t start, std::uint32_t end) const;
    /// Like `text`, but with Unicode escapes replaced. Such a name lives in what `take_spellings` returns.
    [[nodiscard]] std::string_view name(TSNode node) const;
    [[nodiscard]] std::forward_list<std::string> take_spellings() { return std::move(spellings_); }
    [[nodiscard]] std::string_view documented_text(TSNode node) const;
    [[nodiscard]] Line first_line(TSNode node) const { return line_at(start(node)); }
    [[nodiscard]] Line last_line(TSNode node) const { return line_at(end(node)); }
    [[nodiscard]] Lines lines(TSNode node) const { return {first_line(node), last_line(node)}; }

private:
    struct Cursor {
        explicit Cursor(TSNode node) : state(ts_tree_cursor_new(node)) {}
        ~Cursor() { ts_tree_cursor_delete(&state); }
        Cursor(const Cursor&) = delete;
        Cursor& operator=(const Cursor&) = delete;

        TSTreeCursor state;
    };

    [[nodiscard]] Line line_at(std::uint32_t offset) const;

    std::string_view text_;
    Digest digest_;
    mutable std::forward_list<std::string> spellings_;
    std::vector<std::uint32_t> line_ends_;
    std::unique_ptr<TSTree, void (*)(TSTree*)> tree_;
};

}  // namespace fika::source
