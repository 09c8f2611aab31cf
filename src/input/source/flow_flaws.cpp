#include <algorithm>

#include "flaw_rules.hpp"

namespace fika::source {
namespace {

/// Whether a statement can complete normally. In this order, `max` is "or" and `min` is "and".
enum class Completes : std::uint8_t { no, unknown, yes };

Completes completion_of(const Node& statement);

bool holds_any(const Node& node, std::initializer_list<std::string_view> kinds) {
    return std::ranges::any_of(node.subtree(), [&](const Node& inner) { return inner.is(kinds); });
}

/// A constant's name can make a loop endless too. A file with such a loop has the flaw from the start, which shows
/// the caller that it is none.
bool is_endless(const Node& loop) {
    const Node* condition = loop.child("condition");
    while (condition != nullptr && condition->kind == "parenthesized_expression") condition = condition + 2;
    return condition == nullptr || condition->kind == "true";
}

Completes completion_of_if(const Node& statement) {
    Completes any = Completes::no;
    const Node* link = &statement;
    for (; link != nullptr && link->kind == "if_statement"; link = link->child("alternative")) {
        any = std::max(any, completion_of(*link->child("consequence")));
    }
    return link == nullptr ? Completes::yes : std::max(any, completion_of(*link));
}

Completes completion_of_try(const Node& statement) {
    Completes any = completion_of(*statement.child("body"));
    for (const Node* clause : statement.children()) {
        if (clause->kind == "catch_clause") any = std::max(any, completion_of(*clause->child("body")));
        if (clause->kind == "finally_clause") any = std::min(any, completion_of(*clause->child("block")));
    }
    return any;
}

Completes completion_of_switch(const Node& block) {
    const std::vector<const Node*> groups = block.children();
    if (groups.empty()) return Completes::yes;
    if (groups.back()->kind == "switch_rule" || holds_any(block, {"pattern"})) return Completes::unknown;
    const auto is_default_or_null = [](const Node& node) {
        return node.is({"default", "null_literal"}) && node.parent().kind == "switch_label";
    };
    const auto breaks = [](const Node* group) {
        const Node* jump = group->child("break_statement");
        return jump != nullptr && jump->children().empty();
    };
    if (std::ranges::none_of(block.subtree(), is_default_or_null) || std::ranges::any_of(groups, breaks)) {
        return Completes::yes;
    }
    return std::max(Completes::unknown, completion_of(*groups.back()));
}

Completes completion_of(const Node& statement) {
    if (statement.is(
            {"return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement"})) {
        return Completes::no;
    }
    if (statement.is_block()) {
        const std::vector<const Node*> statements = statement.children();
        return statements.empty() ? Completes::yes : completion_of(*statements.back());
    }
    if (statement.kind == "if_statement") return completion_of_if(statement);
    if (statement.is({"try_statement", "try_with_resources_statement"})) return completion_of_try(statement);
    if (statement.kind == "switch_expression") return completion_of_switch(*statement.child("body"));
    if (statement.kind == "synchronized_statement") return completion_of(*statement.child("body"));
    if (statement.kind == "labeled_statement") return Completes::unknown;
    if (!statement.is({"while_statement", "for_statement", "do_statement"})) return Completes::yes;
    if (is_endless(statement)) return holds_any(statement, {"break_statement"}) ? Completes::unknown : Completes::no;
    if (statement.kind != "do_statement") return Completes::yes;
    return std::max(Completes::unknown, completion_of(*statement.child("body")));
}

bool has_unreachable_statement(const Node& block) {
    const std::vector<const Node*> statements = block.children();
    return !statements.empty() && std::any_of(statements.begin(), statements.end() - 1, [](const Node* statement) {
        return completion_of(*statement) == Completes::no;
    });
}

bool assigns(const Node& code, std::string_view name) {
    return std::ranges::any_of(code.subtree(), [&](const Node& node) {
        if (node.kind != "assignment_expression") return false;
        // The last name on the left, as in `this.x` or `(x)`.
        const std::span<const Node> left = node.child("left")->subtree();
        return std::ranges::any_of(left, [&](const Node& part) { return part.text == name; });
    });
}

bool leaves_unassigned(const Node& constructor, std::string_view field) {
    const Node& body = *constructor.child("body");
    const Node* call = body.child("explicit_constructor_invocation");
    const bool delegates = call != nullptr && call->child("constructor")->kind == "this";
    return !delegates && completion_of(body) == Completes::yes && !assigns(body, field);
}

bool is_unassigned_field(const Node& declaration, std::string_view name) {
    if (!declaration.has_modifier("final")) return false;
    bool has_constructor = false;
    bool some_constructor_forgets = false;
    for (const Node* member : declaration.parent().children()) {
        if (member->kind == "constructor_declaration") {
            has_constructor = true;
            some_constructor_forgets |= leaves_unassigned(*member, name);
        } else if (member->is({"block", "static_initializer", "field_declaration"})) {
            const bool never_ends = member->kind == "block" && completion_of(*member) != Completes::yes;
            if (never_ends || assigns(*member, name)) return false;
        }
    }
    return declaration.has_modifier("static") || !has_constructor || some_constructor_forgets;
}

bool is_unassigned_variable(const Node& declarator) {
    const Node* scope = &declarator.parent().parent();
    if (scope->kind == "switch_block_statement_group") scope = &scope->parent();
    const std::span<const Node> after(&declarator + declarator.size, scope + scope->size);
    const auto is_read = [&](const Node& node) {
        return node.kind == "identifier" && node.text == declarator.name() && node.field != "name" &&
               node.field != "field";
    };
    return !assigns(*scope, declarator.name()) && std::ranges::any_of(after, is_read);
}

}  // namespace

void add_flow_flaws(const NodeList& list, std::vector<Flaw>& flaws) {
    for (const Node& node : list.nodes) {
        if (!node.is_named) continue;
        if (node.is_block() && has_unreachable_statement(node)) flaws.push_back({Flaw::Kind::unreachable});
        if (node.kind == "method_declaration" && node.child("void_type") == nullptr) {
            const Node* body = node.child("body");
            if (body != nullptr && completion_of(*body) == Completes::yes) {
                flaws.push_back({Flaw::Kind::missing_return, std::string(node.name())});
            }
        }
        if (node.field == "declarator" && node.child("value") == nullptr) {
            const bool is_local = node.parent().kind == "local_variable_declaration";
            if (is_local ? is_unassigned_variable(node) : is_unassigned_field(node.parent(), node.name())) {
                flaws.push_back({Flaw::Kind::unassigned, std::string(node.name())});
            }
        }
    }
}

}  // namespace fika::source
