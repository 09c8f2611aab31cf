#include <algorithm>
#include <utility>

#include "fika/support/base/hash_map.hpp"
#include "flaw_rules.hpp"

namespace fika::source {
namespace {

/// What a file declares. Scopes are never narrower than Java's, so a name that is not found is not in scope.
class DeclaredNames {
public:
    explicit DeclaredNames(const NodeList& list) : root_(list.nodes.front()) {
        for (const Node& node : list.nodes) {
            if (node.is_named) note(node);
        }
    }

    [[nodiscard]] bool has(const Node& use) const {
        const std::vector<const Node*>* scopes = lookup(scopes_, use.text);
        return scopes != nullptr && std::ranges::any_of(*scopes, [&](const Node* scope) { return scope->holds(use); });
    }

    [[nodiscard]] bool has_member(std::string_view name) const {
        const std::vector<const Node*>* scopes = lookup(scopes_, name);
        return scopes != nullptr && std::ranges::count(*scopes, &root_) > 0;
    }

    [[nodiscard]] bool takes(std::string_view name, const Node& call) const {
        const std::vector<std::size_t>* counts = lookup(arities_, name);
        const std::size_t given = call.child("arguments")->children().size();
        return counts != nullptr &&
               std::ranges::any_of(*counts, [&](std::size_t count) { return count == given || count == any_arity; });
    }

    [[nodiscard]] bool is_class(std::string_view name) const { return classes_.contains(name); }

private:
    static constexpr std::size_t any_arity = SIZE_MAX;

    void note(const Node& node) {
        const Node& parent = node.parent();
        if (node.is({"method_declaration", "constructor_declaration"})) {
            const Node& parameters = *node.child("parameters");
            const bool varies = parameters.child("spread_parameter") || parameters.child("receiver_parameter");
            arities_[node.name()].push_back(varies ? any_arity : parameters.children().size());
        } else if (node.is_type_declaration() || node.kind == "enum_constant") {
            declare_member(node.name(), false);
            if (node.kind != "class_declaration") return;
            classes_.insert(node.name());
            if (node.child("body")->child("constructor_declaration") == nullptr) arities_[node.name()].push_back(0);
        } else if (node.kind == "scoped_identifier" && parent.kind == "import_declaration") {
            declare_member(node.name(), true);
        } else if (node.kind == "type_identifier" && parent.kind == "type_parameter") {
            declare_member(node.text, false);
        } else if (node.kind == "identifier" && declares_variable(node)) {
            note_variable(node);
        }
    }

    static bool declares_variable(const Node& name) {
        const Node& parent = name.parent();
        if (name.field == "parameters") return true;
        if (parent.is({"inferred_parameters", "type_pattern", "record_pattern_component"})) return true;
        return name.field == "name" && parent.is({"variable_declarator", "formal_parameter", "catch_formal_parameter",
                                                  "resource", "enhanced_for_statement", "instanceof_expression"});
    }

    void note_variable(const Node& name) {
        const Node& declaration = name.parent().parent();
        const Node* scope = &declaration.parent();
        if (declaration.is({"field_declaration", "constant_declaration"})) return declare_member(name.text, false);
        if (scope->kind == "record_declaration") return declare_member(name.text, true);
        if (declaration.kind == "local_variable_declaration") {
            if (scope->kind == "switch_block_statement_group") scope = &scope->parent();
        } else {
            for (scope = &name; !scope->is_root() && !scope->parent().is_type_body();) scope = &scope->parent();
        }
        scopes_[name.text].push_back(scope);
    }

    void declare_member(std::string_view name, bool may_be_called) {
        scopes_[name].push_back(&root_);
        if (may_be_called) arities_[name].push_back(any_arity);
    }

    const Node& root_;
    HashMap<std::string_view, std::vector<const Node*>> scopes_;
    HashMap<std::string_view, std::vector<std::size_t>> arities_;  ///< Of methods and constructors.
    HashSet<std::string_view> classes_;
};

/// Whether the name is looked up in the scope where it stands.
bool is_simple_use(const Node& name) {
    const Node& parent = name.parent();
    const bool is_first = name.up == 1;
    if (name.kind == "type_identifier") {
        const bool is_inner_of_object = parent.kind == "object_creation_expression" && (&parent + 1)->kind != "new";
        return !is_inner_of_object && (parent.kind != "scoped_type_identifier" || is_first);
    }
    if (parent.is({"marker_annotation", "annotation"})) return true;
    if (parent.kind == "method_reference") return is_first;
    return name.field != "name" && name.field != "field" && name.field != "key" &&
           !parent.is({"scoped_identifier", "package_declaration", "switch_label", "labeled_statement",
                       "break_statement", "continue_statement"});
}

bool is_on_this(const Node& access) {
    const Node* object = access.child("object");
    return object == nullptr || object->kind == "this";
}

/// The name that `node` needs and the file lacks, or nothing.
std::string_view lacking_name(const Node& node, const DeclaredNames& declared) {
    std::string_view name;
    if (node.is({"identifier", "type_identifier"})) {
        if (is_simple_use(node) && !declared.has(node)) name = node.text;
    } else if (node.kind == "field_access") {
        if (is_on_this(node) && !declared.has_member(node.child("field")->text)) name = node.child("field")->text;
    } else if (node.kind == "method_invocation") {
        if (is_on_this(node) && !declared.takes(node.name(), node)) name = node.name();
    } else if (node.kind == "object_creation_expression") {
        const Node* type = node.child("type");
        if (type->kind == "generic_type") ++type;
        if (declared.is_class(type->text) && !declared.takes(type->text, node)) name = type->text;
    } else if (node.kind == "explicit_constructor_invocation" && node.child("constructor")->kind == "this") {
        const std::string_view type = node.parent().parent().name();
        if (declared.is_class(type) && !declared.takes(type, node)) name = type;
    }
    return name;
}

}  // namespace

void add_name_flaws(const NodeList& list, std::vector<Flaw>& flaws) {
    const DeclaredNames declared(list);
    HashSet<std::string_view> seen;
    for (const Node& node : list.nodes) {
        const std::string_view name = node.is_named ? lacking_name(node, declared) : std::string_view();
        if (!name.empty() && seen.insert(name).second) flaws.push_back({Flaw::Kind::undeclared, std::string(name)});
    }
}

}  // namespace fika::source
