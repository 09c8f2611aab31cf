#pragma once

#include <span>
#include <vector>

#include "fika/model/callgraph/edge.hpp"
#include "fika/model/callgraph/reflection.hpp"
#include "fika/model/callgraph/use.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/support/base/adjacency.hpp"

namespace fika::callgraph {

class ClassUses;

/// How the methods of a project lead to each other. It shows methods as the source has them: a lambda's calls are
/// those of the method that holds it, and calls pass through bridges and accessors. Names resolve from the module that
/// holds the code.
class CallGraph {
public:
    CallGraph(const program::Program& program, const Context& context, Precision precision = Precision::rta);
    ~CallGraph();
    CallGraph(const CallGraph&) = delete;
    CallGraph& operator=(const CallGraph&) = delete;

    [[nodiscard]] const program::Program& program() const { return program_; }
    [[nodiscard]] const program::Subtypes& subtypes() const { return subtypes_; }

    /// Sorted by caller, one edge for each. A method is also called by the callers of its groups.
    [[nodiscard]] std::span<const Edge> callers(program::MethodId method) const { return method_callers_[method]; }
    [[nodiscard]] std::span<const Edge> callers(GroupId group) const { return group_callers_[group]; }
    [[nodiscard]] std::span<const GroupId> groups_of(program::MethodId method) const { return groups_of_[method]; }
    [[nodiscard]] std::size_t group_count() const { return group_count_; }
    [[nodiscard]] std::size_t edge_count() const { return edge_count_; }

    /// The methods that the source shows `method`'s code in: itself, or for a lambda's body those that make the
    /// lambda. None for a bridge, an accessor or a switch map.
    [[nodiscard]] std::span<const program::MethodId> holders(program::MethodId method) const;

    /// The instructions that make a lambda with this body. None for any other method.
    [[nodiscard]] std::span<const program::CodeLocation> makers(program::MethodId body) const;

    /// The uses in a class of members that the project does not declare, in the order of their locations.
    /// Most of those that name the JDK are left out.
    [[nodiscard]] std::span<const Use> outward_uses(program::ClassId type) const { return outward_uses_[type.index()]; }

    [[nodiscard]] std::vector<UnresolvedReflection> unresolved_reflection() const;

private:
    const program::Program& program_;
    program::Subtypes subtypes_;
    std::vector<ClassUses> classes_;
    std::vector<std::vector<Use>> outward_uses_;
    Adjacency<program::MethodId, Edge> method_callers_;
    Adjacency<GroupId, Edge> group_callers_;
    Adjacency<program::MethodId, GroupId> groups_of_;
    std::size_t group_count_ = 0;
    std::size_t edge_count_ = 0;
};

}  // namespace fika::callgraph
