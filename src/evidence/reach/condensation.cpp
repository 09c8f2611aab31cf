#include "condensation.hpp"

#include "fika/support/base/strings.hpp"

namespace fika::reach {

using callgraph::DependencyGraph;
using callgraph::NodeId;

Condensation::Condensation(const DependencyGraph& graph)
    : site_count_(graph.root_count()), component_of_(graph.size()) {
    find_components(graph);
    std::vector<std::pair<ComponentId, ComponentId>> calls;
    for (std::size_t index = 0; index < graph.size(); ++index) {
        const ComponentId caller = component_of_[NodeId(index)];
        if (!caller) continue;  // No site leads there.
        for (const DependencyGraph::Arc& arc : graph.arcs_from(NodeId(index))) {
            if (component_of_[arc.callee] != caller) calls.emplace_back(component_of_[arc.callee], caller);
        }
    }
    sort_unique(calls);
    callers_ = {component_count_, [&](const auto& add) {
                    for (const auto& [called, caller] : calls) add(called, caller);
                }};
}

/// Tarjan's algorithm, with its own stack. No edge leads to a site, so each is a component, and keeps its number.
void Condensation::find_components(const DependencyGraph& graph) {
    struct Visit {
        NodeId node;
        std::size_t next_edge = 0;
    };
    std::vector<Visit> path;
    std::vector<NodeId> unassigned;
    IdVector<NodeId, std::uint32_t> order(graph.size());
    IdVector<NodeId, std::uint32_t> lowest(graph.size());
    std::uint32_t visited = 0;
    const auto enter = [&](NodeId node) {
        order[node] = lowest[node] = ++visited;
        path.push_back({node});
        unassigned.push_back(node);
    };

    component_count_ = site_count_;
    for (std::size_t site = 0; site < site_count_; ++site) {
        for (enter(NodeId(site)); !path.empty();) {
            const NodeId node = path.back().node;
            if (const auto edges = graph.arcs_from(node); path.back().next_edge < edges.size()) {
                const NodeId next = edges[path.back().next_edge++].callee;
                if (order[next] == 0) {
                    enter(next);
                } else if (!component_of_[next]) {
                    lowest[node] = std::min(lowest[node], order[next]);
                }
                continue;
            }
            path.pop_back();
            if (!path.empty()) lowest[path.back().node] = std::min(lowest[path.back().node], lowest[node]);
            if (lowest[node] != order[node]) continue;
            const ComponentId component(path.empty() ? site : component_count_++);
            for (; !component_of_[node]; unassigned.pop_back()) component_of_[unassigned.back()] = component;
        }
    }
}

std::vector<SiteId> Condensation::sites_leading_to(std::span<const NodeId> nodes) const {
    std::vector<bool> seen(component_count_);
    std::vector<ComponentId> pending;
    std::vector<SiteId> sites;
    const auto visit = [&](ComponentId component) {
        if (!component || seen[component.index()]) return;
        seen[component.index()] = true;
        if (component.index() < site_count_) {
            sites.emplace_back(component.index());
        } else {
            pending.push_back(component);
        }
    };
    for (const NodeId node : nodes) visit(component_of_[node]);
    while (!pending.empty()) {
        const ComponentId component = pending.back();
        pending.pop_back();
        for (const ComponentId caller : callers_[component]) visit(caller);
    }
    std::ranges::sort(sites);
    return sites;
}

}  // namespace fika::reach
