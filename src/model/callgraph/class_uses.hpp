#pragma once

#include <forward_list>
#include <span>

#include "fika/model/callgraph/reflection.hpp"
#include "fika/model/callgraph/use.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/support/base/adjacency.hpp"

namespace fika::callgraph {

enum class Role : std::uint8_t { ordinary, lambda_body, forwarder, scaffolding };

/// What the code of one project class uses, without the calls into the JDK that cannot lead back to the project.
class ClassUses {
public:
    ClassUses() = default;
    ClassUses(const program::Program& program, const program::Class& type, const program::Subtypes& subtypes,
              const Services& services);

    /// In the order of method ids.
    [[nodiscard]] std::span<const Use> uses() const { return uses_; }
    [[nodiscard]] std::span<const Use> uses_in(program::MethodId method) const;
    /// The symbols whose `targets` are still to be filled in.
    [[nodiscard]] std::span<Symbol* const> dispatched() { return dispatched_; }
    [[nodiscard]] const Reflection& reflection() const { return reflection_; }

    [[nodiscard]] Role role(program::MethodId method) const { return roles_[local(method).index()]; }

    /// The methods that the source shows `method`'s code in: itself, or for a lambda's body those that make the
    /// lambda. None for a forwarder or scaffolding.
    [[nodiscard]] std::span<const program::MethodId> holders(program::MethodId method) const {
        return holders_[local(method)];
    }

    /// The instructions that make a lambda with this body.
    [[nodiscard]] std::span<const program::CodeLocation> makers(program::MethodId body) const {
        return makers_[local(body)];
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
    std::vector<Symbol*> dispatched_;
    std::vector<Use> uses_;
    Reflection reflection_;
    std::vector<Role> roles_;
    Adjacency<LocalId, program::CodeLocation> makers_;
    Adjacency<LocalId, program::MethodId> holders_;
};

}  // namespace fika::callgraph
