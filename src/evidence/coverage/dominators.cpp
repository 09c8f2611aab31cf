#include "dominators.hpp"

#include <algorithm>

namespace fika::coverage {

Dominators::Dominators(FlowNode count, std::vector<FlowEdge> edges) : parents_(count, none), numbers_(count, none) {
    std::sort(edges.begin(), edges.end());
    number_in_postorder(edges);
    std::erase_if(edges, [&](const FlowEdge& edge) { return numbers_[edge.first] == none; });
    std::ranges::sort(edges, std::greater(), [&](const FlowEdge& edge) { return numbers_[edge.second]; });
    parents_[root] = root;
    for (bool changed = true; changed;) {
        changed = false;
        for (const auto& [from, to] : edges) {
            if (!reaches(from)) continue;
            const FlowNode parent = reaches(to) ? common(parents_[to], from) : from;
            changed |= std::exchange(parents_[to], parent) != parent;
        }
    }
}

void Dominators::number_in_postorder(const std::vector<FlowEdge>& sorted) {
    std::vector<bool> is_seen(numbers_.size());
    std::vector<std::pair<FlowNode, std::vector<FlowEdge>::const_iterator>> path;
    const auto enter = [&](FlowNode node) {
        if (!is_seen[node]) path.emplace_back(node, std::ranges::lower_bound(sorted, node, {}, &FlowEdge::first));
        is_seen[node] = true;
    };
    FlowNode number = 0;
    for (enter(root); !path.empty();) {
        auto& [node, next] = path.back();
        if (next != sorted.end() && next->first == node) {
            enter((next++)->second);
        } else {
            numbers_[node] = number++;
            path.pop_back();
        }
    }
}

FlowNode Dominators::common(FlowNode one, FlowNode other) const {
    while (one != other) {
        FlowNode& lower = numbers_[one] < numbers_[other] ? one : other;
        lower = parents_[lower];
    }
    return one;
}

}  // namespace fika::coverage
