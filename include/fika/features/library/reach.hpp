#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fika/evidence/reach/routes.hpp"
#include "fika/evidence/reach/site.hpp"
#include "fika/features/library/blind_spots.hpp"
#include "fika/features/library/trace.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::library {

/// What the project reaches in its dependencies, by following calls from its sites through their code.
/// Every member is safe to call from many threads.
class Reach {
public:
    /// The arguments must outlive it. With `routes`, traces prefer the sites that are nearest to an entry point.
    Reach(const callgraph::CallGraph& graph, const reach::Sites& sites, const Context& context,
          const reach::Routes* routes = nullptr);
    ~Reach();
    Reach(const Reach&) = delete;
    Reach& operator=(const Reach&) = delete;

    /// The reached methods of dependencies, by class name and selector. They include lambda bodies, bridges, and
    /// the abstract methods that reached calls resolve to. Their code is checked, but for the unreadable blind spots.
    [[nodiscard]] std::span<const program::Method* const> methods() const;

    /// Takes constant time. A covered site leads to `method` if this is `site_executed` or stronger.
    [[nodiscard]] Evidence evidence(const program::Method& method) const;
    [[nodiscard]] bool reaches(const program::Method& method) const { return evidence(method) != Evidence::no_path; }

    /// All sites that lead to any of `methods`, in order. Cheap enough to ask for each of thousands of methods.
    [[nodiscard]] std::vector<reach::SiteId> sites_leading_to(std::span<const program::Method* const> methods) const;
    [[nodiscard]] std::vector<reach::SiteId> sites_leading_to(const program::Method& method) const;

    /// The trace that bears out `evidence(method)`, with the least doubt, then the fewest steps.
    /// It has no site if there is no path.
    [[nodiscard]] Trace shortest_trace(const program::Method& method) const;

    /// What could hide a path, among them the references in reached code that did not resolve.
    [[nodiscard]] const BlindSpots& blind_spots() const;

private:
    struct State;
    std::unique_ptr<const State> state_;
};

}  // namespace fika::library
