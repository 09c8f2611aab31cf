#include "erasure.hpp"

#include <algorithm>

namespace fika::source {
namespace {

TSNode without_arguments(TSNode type) {
    return SyntaxTree::syntax(type) == Syntax::generic_type ? SyntaxTree::first_child(type) : type;
}

/// The grammar gives the type of a variable-arity parameter no field name.
TSNode type_of_spread(TSNode parameter) {
    const bool has_modifiers = SyntaxTree::syntax(SyntaxTree::first_child(parameter)) == Syntax::modifiers;
    return ts_node_named_child(parameter, has_modifiers ? 1 : 0);
}

std::size_t dimensions_of(TSNode node) {
    const TSNode brackets = SyntaxTree::child(node, Field::dimensions);
    return ts_node_is_null(brackets) ? 0 : ts_node_child_count(brackets) / 2;
}

}  // namespace

std::string_view simple_type_name(const SyntaxTree& tree, TSNode type) {
    type = without_arguments(type);
    return tree.name(SyntaxTree::syntax(type) == Syntax::scoped_type ? SyntaxTree::last_child(type) : type);
}

void Erasure::enter(TSNode declaration) {
    scope_starts_.push_back(variables_.size());
    for (const TSNode variable : SyntaxTree::children(SyntaxTree::child(declaration, Field::type_parameters))) {
        if (!ts_node_is_named(variable)) continue;
        const TSNode bound = SyntaxTree::last_child(variable);
        const bool is_bounded = SyntaxTree::syntax(bound) == Syntax::type_bound;
        variables_.push_back({tree_.name(SyntaxTree::first_child(variable)),
                              is_bounded ? qualified_name(SyntaxTree::first_child(bound)) : "java.lang.Object"});
    }
}

void Erasure::leave() {
    variables_.resize(scope_starts_.back());
    scope_starts_.pop_back();
}

std::vector<Parameter> Erasure::parameters_of(TSNode declaration) const {
    std::vector<Parameter> parameters;
    for (const TSNode node : SyntaxTree::children(SyntaxTree::child(declaration, Field::parameters))) {
        const Syntax syntax = SyntaxTree::syntax(node);
        if (syntax != Syntax::parameter && syntax != Syntax::spread_parameter) continue;
        const bool is_spread = syntax == Syntax::spread_parameter;
        TSNode type = is_spread ? type_of_spread(node) : SyntaxTree::child(node, Field::type);
        std::size_t dimensions = is_spread ? 1 : dimensions_of(node);
        while (SyntaxTree::syntax(type) == Syntax::array_type) {
            dimensions += dimensions_of(type);
            type = SyntaxTree::child(type, Field::element);
        }
        parameters.push_back({erased(qualified_name(type)), dimensions});
    }
    return parameters;
}

std::string Erasure::qualified_name(TSNode type) const {
    std::string name(simple_type_name(tree_, type));
    for (type = without_arguments(type); SyntaxTree::syntax(type) == Syntax::scoped_type;) {
        type = without_arguments(SyntaxTree::first_child(type));
        name.insert(0, 1, '.').insert(0, simple_type_name(tree_, type));
    }
    return name;
}

std::string Erasure::erased(std::string name) const {
    // A bound can be another variable, of the same declaration or one further out. Broken code can make a cycle.
    std::size_t visible = variables_.size();
    for (std::size_t steps = 0; steps < variables_.size(); ++steps) {
        std::size_t at = visible;
        while (at > 0 && variables_[at - 1].name != name) --at;
        if (at == 0) break;
        name = variables_[at - 1].bound;
        const auto next_scope = std::ranges::lower_bound(scope_starts_, at);
        if (next_scope != scope_starts_.end()) visible = *next_scope;
    }
    return name;
}

}  // namespace fika::source
