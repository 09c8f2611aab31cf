#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace fika::coverage {

using FlowNode = std::uint32_t;
using FlowEdge = std::pair<FlowNode, FlowNode>;

/// The nodes that every way from node 0 to another must pass, by the iteration of Cooper, Harvey and Kennedy.
class Dominators {
public:
    static constexpr FlowNode root = 0;

    Dominators(FlowNode count, std::vector<FlowEdge> edges);

    [[nodiscard]] bool reaches(FlowNode node) const { return parents_[node] != none; }
    /// The nodes that these take must be reached.
    [[nodiscard]] FlowNode parent_of(FlowNode node) const { return parents_[node]; }
    [[nodiscard]] FlowNode common(FlowNode one, FlowNode other) const;

private:
    static constexpr FlowNode none = UINT32_MAX;

    void number_in_postorder(const std::vector<FlowEdge>& sorted);

    std::vector<FlowNode> parents_;
    std::vector<FlowNode> numbers_;
};

}  // namespace fika::coverage
