#include "trace_tree.hpp"

#include <queue>

namespace fika::library {
namespace {

/// Most virtual calls that may happen do; most callbacks and guesses do not.
std::uint32_t doubt_of(Link link) {
    if (is_certain(link)) return 0;
    return link < Link::callback ? 1 : link == Link::callback ? 4 : 8;
}

}  // namespace

TraceTree::TraceTree(const Graph& graph, std::span<const Start> starts) : graph_(graph), arrivals_(graph.size()) {
    using Entry = std::pair<Cost, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    IdVector<NodeId, Cost> best(graph.size(), {UINT32_MAX, UINT32_MAX});
    for (const Start& start : starts) {
        best[Graph::node_of(start.site)] = start.cost;
        queue.emplace(start.cost, Graph::node_of(start.site));
    }
    while (!queue.empty()) {
        const auto [cost, node] = queue.top();
        queue.pop();
        if (cost != best[node]) continue;
        for (const Edge& edge : graph.edges_from(node)) {
            const Cost further{cost.doubt + doubt_of(edge.from.link),
                               cost.steps + (graph.method_at(edge.to) != nullptr ? 1 : 0)};
            if (further >= best[edge.to]) continue;
            best[edge.to] = further;
            arrivals_[edge.to] = &edge;
            queue.emplace(further, edge.to);
        }
    }
}

Trace TraceTree::trace_to(NodeId method) const {
    Trace trace;
    std::optional<classfile::Offset> leaves_at;
    NodeId node = method;
    for (const Edge* edge = arrivals_[node]; edge != nullptr; edge = arrivals_[node]) {
        if (const program::Method* entered = graph_.method_at(node))
            trace.hops.push_back({entered, Link::call, leaves_at});
        trace.hops.back().link = std::max(trace.hops.back().link, edge->from.link);
        leaves_at = edge->from.offset != no_offset ? std::optional(edge->from.offset) : std::nullopt;
        node = edge->from.node;
    }
    trace.site = graph_.site_at(node);
    std::ranges::reverse(trace.hops);
    return trace;
}

}  // namespace fika::library
