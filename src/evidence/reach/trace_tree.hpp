#pragma once

#include <compare>
#include <span>

#include "fika/evidence/reach/library_reach.hpp"

namespace fika::reach {

/// What a trace is judged by. A longer one that is certain beats a short one that is not.
struct Cost {
    std::uint32_t doubt = 0;
    std::uint32_t steps = 0;

    auto operator<=>(const Cost&) const = default;
};

struct Start {
    SiteId site;
    Cost cost;  ///< Of the way to the site.
};

/// The best trace from any of some sites to each node, by Dijkstra's algorithm.
class TraceTree {
public:
    TraceTree(const callgraph::DependencyGraph& graph, std::span<const Start> starts);

    [[nodiscard]] bool contains(callgraph::NodeId method) const { return arrivals_[method] != nullptr; }
    [[nodiscard]] Trace trace_to(callgraph::NodeId method) const;

private:
    const callgraph::DependencyGraph& graph_;
    IdVector<callgraph::NodeId, const callgraph::DependencyGraph::Arc*> arrivals_;
};

}  // namespace fika::reach
