#pragma once

#include <forward_list>

#include "fika/features/library/blind_spots.hpp"
#include "fika/model/callgraph/call_graph.hpp"
#include "graph.hpp"

namespace fika::library {

struct Exploration {
    Graph graph;
    BlindSpots blind_spots;
    /// For each covered site, the method that it certainly ran, or null.
    IdVector<reach::SiteId, const program::Method*> executed;
    /// Owns the names of the broken references that reflection makes.
    std::forward_list<callgraph::Reflection> reflection;
};

/// Follows the calls of all sites through the dependencies, until nothing new is reached.
Exploration explore(const callgraph::CallGraph& project, const reach::Sites& sites, const Context& context);

}  // namespace fika::library
