#pragma once

#include <string>
#include <vector>

#include "syntax_tree.hpp"

namespace fika::source {

/// `Entry` for `java.util.Map.Entry<K, V>`.
std::string_view simple_type_name(const SyntaxTree& tree, TSNode type);

/// Erases the types of parameters, knowing the type variables that are in scope.
class Erasure {
public:
    explicit Erasure(const SyntaxTree& tree) : tree_(tree) {}

    /// Brings the type variables of a class or method into scope, until the matching `leave`.
    void enter(TSNode declaration);
    void leave();

    [[nodiscard]] std::vector<Parameter> parameters_of(TSNode declaration) const;

private:
    struct Variable {
        std::string_view name;
        std::string bound;
    };

    [[nodiscard]] std::string qualified_name(TSNode type) const;
    [[nodiscard]] std::string erased(std::string name) const;

    const SyntaxTree& tree_;
    std::vector<Variable> variables_;
    std::vector<std::size_t> scope_starts_;
};

}  // namespace fika::source
