#include "node_list.hpp"

#include <memory>

#include "syntax_tree.hpp"

namespace fika::source {
namespace {

Node node_at(const TSTreeCursor& cursor, TSNode node, std::string_view text) {
    const char* field = ts_tree_cursor_current_field_name(&cursor);
    const std::uint32_t start = ts_node_start_byte(node);
    return {.kind = ts_node_type(node),
            .field = field != nullptr ? field : "",
            .text = text.substr(start, ts_node_end_byte(node) - start),
            .lines = {ts_node_start_point(node).row + 1, ts_node_end_point(node).row + 1},
            .is_named = ts_node_is_named(node)};
}

}  // namespace

std::vector<const Node*> Node::children() const {
    std::vector<const Node*> named;
    for (const Node* node = this + 1; node < this + size; node += node->size) {
        if (node->is_named) named.push_back(node);
    }
    return named;
}

const Node* Node::child(std::string_view field_or_kind) const {
    for (const Node* node = this + 1; node < this + size; node += node->size) {
        if (node->field == field_or_kind || node->kind == field_or_kind) return node;
    }
    return nullptr;
}

std::string_view Node::name() const {
    const Node* node = child("name");
    return node != nullptr ? node->text : std::string_view();
}

bool Node::has_modifier(std::string_view keyword) const {
    const Node* modifiers = child("modifiers");
    return modifiers != nullptr && modifiers->child(keyword) != nullptr;
}

bool Node::is_type_body() const {
    return is({"class_body", "interface_body", "enum_body_declarations", "annotation_type_body"});
}

bool Node::is_type_declaration() const {
    return is({"class_declaration", "interface_declaration", "enum_declaration", "record_declaration",
               "annotation_type_declaration"});
}

NodeList::NodeList(std::string_view text) {
    const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(parse_java(text), ts_tree_delete);
    has_errors = ts_node_has_error(ts_tree_root_node(tree.get()));
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree.get()));
    const std::unique_ptr<TSTreeCursor, void (*)(TSTreeCursor*)> release(&cursor, ts_tree_cursor_delete);

    std::vector<std::size_t> open;
    while (true) {
        Node node = node_at(cursor, ts_tree_cursor_current_node(&cursor), text);
        if (!node.kind.ends_with("_comment")) {
            if (!open.empty()) node.up = static_cast<std::uint32_t>(nodes.size() - open.back());
            nodes.push_back(node);
            if (node.kind != "string_literal" && ts_tree_cursor_goto_first_child(&cursor)) {
                open.push_back(nodes.size() - 1);
                continue;
            }
        }
        while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
            if (!ts_tree_cursor_goto_parent(&cursor)) return;
            nodes[open.back()].size = static_cast<std::uint32_t>(nodes.size() - open.back());
            open.pop_back();
        }
    }
}

}  // namespace fika::source
