#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "fika/input/source/outline.hpp"

namespace fika::source {

/// A node of a `NodeList`. Its descendants follow it in memory.
struct Node {
    std::string_view kind;   ///< As the grammar names it. A keyword or symbol is its own kind.
    std::string_view field;  ///< By which its parent knows it.
    std::string_view text;
    Lines lines;
    std::uint32_t size = 1;  ///< Of its subtree.
    std::uint32_t up = 0;    ///< How far back its parent is. The root is its own parent.
    bool is_named = false;

    [[nodiscard]] bool is(std::initializer_list<std::string_view> kinds) const {
        return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
    }
    [[nodiscard]] bool is_root() const { return up == 0; }
    [[nodiscard]] const Node& parent() const { return *(this - up); }
    [[nodiscard]] std::span<const Node> subtree() const { return {this, size}; }
    [[nodiscard]] bool holds(const Node& other) const { return &other >= this && &other < this + size; }

    /// Without keywords and symbols.
    [[nodiscard]] std::vector<const Node*> children() const;
    /// The first with that field or of that kind, or null.
    [[nodiscard]] const Node* child(std::string_view field_or_kind) const;
    /// Of the child `name`, or nothing.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] bool has_modifier(std::string_view keyword) const;

    /// Its children are statements.
    [[nodiscard]] bool is_block() const { return is({"block", "constructor_body", "switch_block_statement_group"}); }
    /// Its children are members.
    [[nodiscard]] bool is_type_body() const;
    [[nodiscard]] bool is_type_declaration() const;
};

/// The whole tree of a file as it is written, without comments, each node before its children. Unlike a `SyntaxTree`,
/// it is cheap to walk many times and in any direction.
struct NodeList {
    explicit NodeList(std::string_view text);

    std::vector<Node> nodes;
    bool has_errors = false;
};

}  // namespace fika::source
