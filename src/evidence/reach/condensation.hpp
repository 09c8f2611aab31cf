#pragma once

#include "fika/evidence/reach/library_reach.hpp"

namespace fika::reach {

/// The graph with each cycle made one component. Most of a large library is one cycle, so walking back from a
/// method to its sites visits few components.
class Condensation {
public:
    explicit Condensation(const callgraph::DependencyGraph& graph);

    /// In order.
    [[nodiscard]] std::vector<SiteId> sites_leading_to(std::span<const callgraph::NodeId> nodes) const;

private:
    using ComponentId = Id<struct ComponentTag>;

    void find_components(const callgraph::DependencyGraph& graph);

    std::size_t site_count_;
    std::size_t component_count_ = 0;
    IdVector<callgraph::NodeId, ComponentId> component_of_;
    Adjacency<ComponentId, ComponentId> callers_;
};

}  // namespace fika::reach
