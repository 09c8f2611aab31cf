#pragma once

#include <compare>
#include <span>

#include "graph.hpp"

namespace fika::library {

/// What a trace is judged by. A longer one that is certain beats a short one that is not.
struct Cost {
    std::uint32_t doubt = 0;
    std::uint32_t steps = 0;

    auto operator<=>(const Cost&) const = default;
};

struct Start {
    reach::SiteId site;
    Cost cost;  ///< Of the way to the site.
};

/// The best trace from any of some sites to each node, by Dijkstra's algorithm.
class TraceTree {
public:
    TraceTree(const Graph& graph, std::span<const Start> starts);

    [[nodiscard]] bool contains(NodeId method) const { return arrivals_[method] != nullptr; }
    [[nodiscard]] Trace trace_to(NodeId method) const;

private:
    const Graph& graph_;
    IdVector<NodeId, const Edge*> arrivals_;
};

}  // namespace fika::library
