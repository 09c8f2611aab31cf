#include "fika/input/source/structure.hpp"

#include <algorithm>
#include <optional>

#include "fika/support/base/strings.hpp"
#include "lexer.hpp"
#include "node_list.hpp"

namespace fika::source {
namespace {

Line line_ends_in(std::string_view text) { return static_cast<Line>(std::ranges::count(text, '\n')); }

std::vector<Line> filler_lines(std::string_view text) {
    const Line count = line_ends_in(text) + (text.empty() || text.ends_with('\n') ? 0 : 1);
    std::vector<bool> needed(count + 2);
    std::vector<Lines> comments;
    Lexer lexer(text);
    Line line = 1;
    const char* counted_to = text.data();
    while (const Token token = lexer.next_or_comment()) {
        line += line_ends_in({counted_to, token.text.data()});
        counted_to = token.text.data();
        const Lines lines{line, line + line_ends_in(token.text)};
        if (token.kind == Token::Kind::comment) {
            comments.push_back(lines);
        } else {
            std::fill(needed.begin() + lines.first, needed.begin() + lines.last + 1, true);
        }
    }
    // A comment that shares a line with code keeps both its ends, and so does one that shares a line with those.
    const auto keep_ends = [&](const Lines& comment) {
        if (needed[comment.first] || needed[comment.last]) needed[comment.first] = needed[comment.last] = true;
    };
    std::for_each(comments.begin(), comments.end(), keep_ends);
    std::for_each(comments.rbegin(), comments.rend(), keep_ends);

    std::vector<Line> filler;
    for (line = 1; line <= count; ++line) {
        if (!needed[line]) filler.push_back(line);
    }
    return filler;
}

bool is_exit(const Node& node) { return node.is({"return_statement", "throw_statement"}); }

std::optional<Part::Kind> kind_of_part(const Node& node) {
    using Kind = Part::Kind;
    if (!node.is_named || node.is_root() || node.is({"package_declaration", "switch_label"})) return std::nullopt;
    if (node.is({"marker_annotation", "annotation"})) {
        const std::string_view name = node.name();
        if (name == "Override" || name == "SuppressWarnings" || name == "Deprecated" || name == "SafeVarargs" ||
            name == "FunctionalInterface") {
            return Kind::hint;
        }
        return Kind::other;
    }
    if (node.kind == "enum_constant") return Kind::field;
    const Node& parent = node.parent();
    if (parent.kind == "array_initializer") return Kind::element;
    if (!parent.is_root() && !parent.is_block() && !parent.is_type_body() && parent.kind != "switch_block") {
        return std::nullopt;
    }
    if (node.kind == "import_declaration") return Kind::import;
    if (node.is_type_declaration()) return Kind::type;
    if (node.is({"method_declaration", "constructor_declaration", "compact_constructor_declaration"})) {
        return Kind::method;
    }
    if (node.is({"field_declaration", "constant_declaration"})) return Kind::field;
    if (node.kind == "local_variable_declaration") return Kind::variable;
    if (node.kind == "explicit_constructor_invocation") return Kind::constructor_call;
    if (is_exit(node)) return Kind::exit;
    if (node.is({"if_statement", "switch_expression", "try_statement", "enhanced_for_statement", "block",
                 "static_initializer", "synchronized_statement"})) {
        return Kind::selection;
    }
    return Kind::other;
}

Arm arm_of(const Node& body, Arm::Kind kind = Arm::Kind::body) {
    if (!body.is_block()) return {kind, body.lines, {}, is_exit(body)};
    const std::vector<const Node*> statements = body.children();
    return {kind, {body.lines.first + 1, body.lines.last - 1}, {}, !statements.empty() && is_exit(*statements.back())};
}

/// `keyword` starts the clause. After `} else {`, the brace that closes the clause stays, to close the arm before it.
Arm clause_of(const Node& keyword, const Node& body, Arm::Kind kind) {
    Arm arm = arm_of(body, kind);
    const bool shares_line = (&keyword - 1)->lines.last == keyword.lines.first;
    arm.clause = {keyword.lines.first, body.lines.last - (shares_line ? 1 : 0)};
    return arm;
}

void add_arms_of_if(const Node& statement, std::vector<Arm>& arms) {
    const Node* keyword = nullptr;
    for (const Node* link = &statement; link != nullptr; link = link->child("alternative")) {
        const Node* body = link->kind == "if_statement" ? link->child("consequence") : link;
        if (body == nullptr) return;
        const Arm::Kind kind = body == link ? Arm::Kind::otherwise : Arm::Kind::else_if;
        arms.push_back(keyword != nullptr ? clause_of(*keyword, *body, kind) : arm_of(*body, Arm::Kind::then));
        if (body == link) return;
        keyword = link->child("else");
    }
}

void add_arms_of_switch(const Node& block, std::vector<Arm>& arms) {
    for (const Node* group : block.children()) {
        std::vector<const Node*> statements = group->children();
        std::erase_if(statements, [](const Node* node) { return node->is({"switch_label", "break_statement"}); });
        if (statements.empty()) continue;
        const Lines inner{statements.front()->lines.first, statements.back()->lines.last};
        arms.push_back({Arm::Kind::switch_case, inner, {}, is_exit(*statements.back())});
    }
}

std::vector<Arm> arms_of(const Node& node) {
    std::vector<Arm> arms;
    const Node* body = node.kind == "block" ? &node : node.child(node.kind == "static_initializer" ? "block" : "body");
    if (node.kind == "if_statement") add_arms_of_if(node, arms);
    if (body == nullptr || body->is_type_body() || node.is_type_declaration()) return arms;
    if (body->kind == "switch_block") {
        add_arms_of_switch(*body, arms);
        return arms;
    }
    arms.push_back(arm_of(*body));
    for (const Node* clause : node.children()) {
        const Node* block = clause->is({"catch_clause", "finally_clause"}) ? clause->child("block") : nullptr;
        if (block != nullptr) arms.push_back(clause_of(*clause, *block, Arm::Kind::handler));
    }
    return arms;
}

std::vector<std::string_view> names_declared_by(const Node& node, Part::Kind kind) {
    if (kind == Part::Kind::import) {
        return {trim(after_last(before_last(node.text, ';'), '.'))};
    }
    std::vector<std::string_view> names;
    for (const Node* child : node.children()) {
        if (child->field == "declarator") names.push_back(child->name());
        if (child->field == "name" && !node.kind.ends_with("annotation")) names.push_back(child->text);
    }
    return names;
}

bool owns_its_lines(const Node& node, const NodeList& list) {
    const Node* before = &node - 1;
    while (!before->is_root() && before->size > 1) --before;
    const Node* after = &node + node.size;
    const Node* const end = list.nodes.data() + list.nodes.size();
    if (after != end && after->kind == ",") {
        if (after->lines.first != node.lines.last) return false;
        ++after;
    }
    return (before->is_root() || before->lines.last < node.lines.first) &&
           (after == end || after->lines.first > node.lines.last);
}

Part part_of(const Node& node, Part::Kind kind, const NodeList& list) {
    const auto count = [&](std::initializer_list<std::string_view> kinds) {
        return static_cast<std::uint32_t>(
            std::ranges::count_if(node.subtree(), [&](const Node& inner) { return inner.is(kinds); }));
    };
    Part part{.kind = kind,
              .lines = node.lines,
              .rest = {1, 0},
              .names = names_declared_by(node, kind),
              .arms = arms_of(node),
              .owns_lines = owns_its_lines(node, list)};
    if (const Node& parent = node.parent(); parent.is({"block", "constructor_body"})) {
        part.rest = {node.lines.last + 1, parent.lines.last - 1};
    }
    if (kind == Part::Kind::exit) part.names_used = count({"identifier", "type_identifier"});
    if (kind == Part::Kind::variable) {
        part.has_effects = count({"method_invocation", "assignment_expression", "update_expression"}) > 0;
    }
    part.returns_value = node.kind == "method_declaration" && node.child("void_type") == nullptr;
    return part;
}

}  // namespace

Structure parse_structure(std::string_view text) {
    Structure structure{.filler = filler_lines(text)};
    const NodeList list(text);
    std::vector<std::pair<const Node*, PartId>> open;
    for (const Node& node : list.nodes) {
        if (node.kind == "package_declaration") structure.package = node.lines.last;
        const std::optional<Part::Kind> kind = kind_of_part(node);
        if (!kind) continue;
        while (!open.empty() && !open.back().first->holds(node)) open.pop_back();
        Part part = part_of(node, *kind, list);
        if (!open.empty()) part.parent = open.back().second;
        open.emplace_back(&node, structure.parts.add(std::move(part)));
    }
    return structure;
}

std::vector<std::string_view> words_in(std::string_view text) {
    HashSet<std::string_view> seen;
    Lexer lexer(text);
    while (const Token token = lexer.next()) {
        if (token.is_word()) seen.insert(token.text);
    }
    std::vector<std::string_view> words(seen.begin(), seen.end());
    std::ranges::sort(words);
    return words;
}

}  // namespace fika::source
