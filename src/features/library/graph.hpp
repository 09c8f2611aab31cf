#pragma once

#include <algorithm>
#include <vector>

#include "fika/features/library/trace.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/adjacency.hpp"
#include "fika/support/base/hash_map.hpp"

namespace fika::library {

/// A call site, a method, or a hub. A hub stands for many targets that many callers share, such as those of one
/// virtual call, so that n callers and m targets take n + m edges. Traces do not show hubs.
using NodeId = Id<struct NodeTag>;

inline constexpr classfile::Offset no_offset = UINT32_MAX;

/// Where an edge starts.
struct Source {
    NodeId node;
    classfile::Offset offset = no_offset;
    Link link = Link::call;

    /// Of two links in a row, the more doubtful describes both.
    [[nodiscard]] Source by(Link next) const { return {node, offset, std::max(link, next)}; }
};

struct Edge {
    Source from;
    NodeId to;
};

/// Calls among library methods. The sites are the first nodes, and a site leads to every other node.
class Graph {
public:
    explicit Graph(std::size_t site_count) : site_count_(site_count), methods_(site_count) {}

    [[nodiscard]] std::size_t size() const { return methods_.size(); }
    [[nodiscard]] std::size_t site_count() const { return site_count_; }
    [[nodiscard]] static NodeId node_of(reach::SiteId site) { return NodeId(site.index()); }
    [[nodiscard]] reach::SiteId site_at(NodeId node) const {
        return node.index() < site_count_ ? reach::SiteId(node.index()) : reach::SiteId();
    }
    /// Null for a site or a hub.
    [[nodiscard]] const program::Method* method_at(NodeId node) const { return methods_[node]; }
    /// None if the method is not reached.
    [[nodiscard]] NodeId find(const program::Method& method) const {
        const NodeId* node = lookup(nodes_, &method);
        return node != nullptr ? *node : NodeId();
    }

    NodeId add_hub() { return methods_.add(nullptr); }

    /// These return the edge's index.
    std::size_t connect(const Source& from, NodeId to) {
        edges_.push_back({from, to});
        return edges_.size() - 1;
    }
    std::size_t connect(const Source& from, const program::Method& to) {
        NodeId& node = nodes_[&to];
        if (!node) node = methods_.add(&to);
        return connect(from, node);
    }
    void relabel(std::size_t edge, Link link) { edges_[edge].from.link = link; }

    /// Ends the building, and makes `edges_from` work.
    void seal() {
        outgoing_ = {size(), [&](const auto& add) {
                         for (const Edge& edge : edges_) add(edge.from.node, edge);
                     }};
        edges_ = {};
    }
    [[nodiscard]] std::span<const Edge> edges_from(NodeId node) const { return outgoing_[node]; }

private:
    std::size_t site_count_;
    IdVector<NodeId, const program::Method*> methods_;
    HashMap<const program::Method*, NodeId> nodes_;
    std::vector<Edge> edges_;
    Adjacency<NodeId, Edge> outgoing_;
};

inline bool is_dependency(const program::Class* type) {
    return type != nullptr && type->origin() == program::Origin::dependency;
}

/// Calls `visit` with `type` and each of its supertypes.
template <typename Visit>
void for_each_supertype(const program::Program& program, const program::Class& type, const Visit& visit) {
    const program::Lineage& lineage = program.lineage(type);
    for (const program::Class* supertype : lineage.classes) visit(*supertype);
    for (const program::Class* supertype : lineage.interfaces) visit(*supertype);
}

}  // namespace fika::library
