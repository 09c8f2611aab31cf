#pragma once

#include "fika/evidence/reach/dependencies.hpp"
#include "fika/evidence/reach/routes.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::findings {

/// The original Fika's unit: a method and a third-party method that it calls, however often.
struct CallPair {
    std::string caller;
    std::string target;
    bool covered;  ///< Every one of those calls ran.
};

/// The results of all stages up to paths, as reports take them.
struct Findings {
    const program::Program& program;
    const callgraph::CallGraph& graph;
    const reach::Sites& sites;
    const reach::Attribution& attribution;
    const reach::Routes& routes;

    [[nodiscard]] const program::Module& module(reach::SiteId id) const {
        return program[attribution.usage(id).module];
    }

    /// Of all the site's callers. Those of one caller come shortest path first.
    [[nodiscard]] std::vector<program::MethodId> entry_points(const reach::Site& site) const;
    /// How many of each site's a report lists, unless the user wants all: every one, but in a large project only ten.
    [[nodiscard]] std::size_t usual_entry_points() const;
    [[nodiscard]] bool has_path(const reach::Site& site) const;
    [[nodiscard]] bool paths_truncated(const reach::Site& site) const;

    /// From the nearest entry point down to the site itself, which is the last step. Empty if there is no path.
    [[nodiscard]] std::vector<reach::Step> shortest_path(const reach::Site& site) const;
    /// The same from the nearest request mapping, listener or other method that a framework calls, if one leads there.
    [[nodiscard]] std::vector<reach::Step> path_from_framework(const reach::Site& site) const;

    /// Sorted by caller, then target. They name no module and number no anonymous class, so several methods
    /// may share a pair.
    [[nodiscard]] std::vector<CallPair> call_pairs() const;
};

}  // namespace fika::findings
