#pragma once

#include <forward_list>
#include <optional>
#include <vector>

#include "fika/model/callgraph/call_graph.hpp"
#include "fika/model/callgraph/method_summary.hpp"

namespace fika::callgraph {

/// A root, a method of a dependency, or a group, which stands for methods that share their callers.
using NodeId = Id<struct NodeTag>;

/// Its place is an offset in the caller, unless no instruction stands for the edge.
using DependencyEdge = BasicEdge<NodeId, std::optional<classfile::Offset>>;

/// The calls among the methods of dependencies. The roots are the first nodes, and a root leads to every other node.
class DependencyGraph {
public:
    struct Arc {
        DependencyEdge edge;
        NodeId callee;
    };

    explicit DependencyGraph(std::size_t root_count) : root_count_(root_count), methods_(root_count) {}

    [[nodiscard]] std::size_t size() const { return methods_.size(); }
    [[nodiscard]] std::size_t root_count() const { return root_count_; }
    /// Null for a root or a group.
    [[nodiscard]] const program::Method* method_at(NodeId node) const { return methods_[node]; }
    /// None if the method is not reached.
    [[nodiscard]] NodeId find(const program::Method& method) const {
        const NodeId* node = lookup(nodes_, &method);
        return node != nullptr ? *node : NodeId();
    }

    NodeId add_group() { return methods_.add(nullptr); }

    /// These return the edge's index.
    std::size_t connect(const DependencyEdge& edge, NodeId callee) {
        arcs_.push_back({edge, callee});
        return arcs_.size() - 1;
    }
    std::size_t connect(const DependencyEdge& edge, const program::Method& callee) {
        NodeId& node = nodes_[&callee];
        if (!node) node = methods_.add(&callee);
        return connect(edge, node);
    }
    void relabel(std::size_t edge, EdgeKind kind) { arcs_[edge].edge.kind = kind; }

    /// Ends the building, and makes `arcs_from` work.
    void seal() {
        outgoing_ = {size(), [&](const auto& add) {
                         for (const Arc& arc : arcs_) add(arc.edge.caller, arc);
                     }};
        arcs_ = {};
    }
    [[nodiscard]] std::span<const Arc> arcs_from(NodeId node) const { return outgoing_[node]; }

private:
    std::size_t root_count_;
    IdVector<NodeId, const program::Method*> methods_;
    HashMap<const program::Method*, NodeId> nodes_;
    std::vector<Arc> arcs_;
    Adjacency<NodeId, Arc> outgoing_;
};

/// A place where the project uses a dependency.
struct Root {
    std::optional<Action> action;              ///< None if it does not resolve, or is not on this class path.
    const program::Method* entered = nullptr;  ///< The method that it is known to have run.
    /// Of a constructor's call: the class that it names, or for `super(…)` the project's class that makes the call.
    const program::Class* created = nullptr;
};

struct FollowedDependencies {
    DependencyGraph graph;
    std::vector<BlindSpot> blind_spots;
    std::forward_list<Reflection> reflection;  ///< Owns the names in the blind spots that reflection makes.
};

/// Extends the project's graph from `roots` through the dependencies of `view`, until nothing new is reached. The
/// precision is always `rta`, since `cha` would reach most of a class path. `classes`, in the order of their ids, are
/// those of the project that run on this class path.
FollowedDependencies follow_dependencies(const CallGraph& project, const program::Program& view,
                                         std::span<const program::Class* const> classes, std::span<const Root> roots,
                                         const Context& context);

}  // namespace fika::callgraph
