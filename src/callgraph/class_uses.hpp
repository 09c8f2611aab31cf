#pragma once

#include <forward_list>
#include <span>

#include "fika/base/adjacency.hpp"
#include "fika/callgraph/reflection.hpp"
#include "fika/callgraph/use.hpp"
#include "subtypes.hpp"

namespace fika::callgraph {

enum class Role : std::uint8_t { ordinary, lambda_body, forwarder, scaffolding };

/// What the code of one project class uses, without the calls into the JDK that cannot lead back to the project.
class ClassUses {
public:
    ClassUses() = default;
    ClassUses(const program::Program& program, const program::Class& type, const Subtypes& subtypes,
              const Services& services);

    /// In the order of method ids.
    [[nodiscard]] std::span<const Use> uses() const { return uses_; }
    [[nodiscard]] std::span<const Use> uses_in(program::MethodId method) const;
    [[nodiscard]] const Reflection& reflection() const { return reflection_; }

    [[nodiscard]] Role role(program::MethodId method) const { return roles_[local(method).index()]; }

    /// The methods that the source shows `method`'s code in: itself, or for a lambda's body those that make the
    /// lambda. None for a forwarder or scaffolding.
    [[nodiscard]] std::span<const program::MethodId> holders(program::MethodId method) const {
        return holders_[local(method)];
    }

private:
    class Scanner;
    using LocalId = Id<struct LocalTag>;

    [[nodiscard]] LocalId local(program::MethodId method) const {
        return LocalId(method.index() - first_method_.index());
    }
    void assign_roles(const program::Class& type);
    void find_holders(const program::Class& type);

    program::MethodId first_method_;
    std::forward_list<Symbol> symbols_;
    std::vector<Use> uses_;
    Reflection reflection_;
    std::vector<Role> roles_;
    Adjacency<LocalId, program::MethodId> holders_;
};

}  // namespace fika::callgraph
