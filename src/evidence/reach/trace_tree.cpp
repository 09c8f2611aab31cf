#include "trace_tree.hpp"

#include <queue>

namespace fika::reach {
namespace {

using callgraph::DependencyGraph;
using callgraph::EdgeKind;
using callgraph::NodeId;

/// Most virtual calls that may happen do; most callbacks and guesses do not.
std::uint32_t doubt_of(EdgeKind kind) {
    if (is_certain(kind)) return 0;
    if (kind == EdgeKind::observed) return 256;
    return kind < EdgeKind::callback ? 1 : kind == EdgeKind::callback ? 4 : 8;
}

}  // namespace

TraceTree::TraceTree(const DependencyGraph& graph, std::span<const Start> starts, const IsIdle& is_idle, Idle idle)
    : graph_(graph), arrivals_(graph.size()) {
    using Entry = std::pair<Cost, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    IdVector<NodeId, Cost> best(graph.size(), {UINT32_MAX, UINT32_MAX, UINT32_MAX});
    for (const Start& start : starts) {
        best[start.node] = start.cost;
        queue.emplace(start.cost, start.node);
    }
    while (!queue.empty()) {
        const auto [cost, node] = queue.top();
        queue.pop();
        if (cost != best[node]) continue;
        for (const DependencyGraph::Arc& arc : graph.arcs_from(node)) {
            Cost further{cost.idle, cost.doubt + doubt_of(arc.edge.kind),
                         cost.steps + (graph.method_at(arc.callee) != nullptr ? 1 : 0)};
            if (further >= best[arc.callee]) continue;
            if (is_idle(arc)) {
                ++further.idle;
                if (idle == Idle::forbidden || further >= best[arc.callee]) continue;
            }
            best[arc.callee] = further;
            arrivals_[arc.callee] = &arc;
            queue.emplace(further, arc.callee);
        }
    }
}

Trace TraceTree::trace_to(NodeId method) const {
    Trace trace;
    std::optional<classfile::Offset> leaves_at;
    NodeId node = method;
    for (const DependencyGraph::Arc* arc = arrivals_[node]; arc != nullptr; arc = arrivals_[node]) {
        if (const program::Method* entered = graph_.method_at(node))
            trace.hops.push_back({entered, EdgeKind::direct, leaves_at});
        trace.hops.back().entered_by = std::max(trace.hops.back().entered_by, arc->edge.kind);
        leaves_at = arc->edge.at;
        node = arc->edge.caller;
    }
    if (node.index() < graph_.root_count()) {
        trace.site = SiteId(node.index());
    } else {
        trace.entry = &*std::ranges::lower_bound(graph_.entries(), node, {}, &callgraph::Entry::node);
    }
    std::ranges::reverse(trace.hops);
    return trace;
}

}  // namespace fika::reach
