#include "fika/evidence/reach/library_reach.hpp"

#include <tuple>

#include "condensation.hpp"
#include "trace_tree.hpp"

namespace fika::reach {
namespace {

using callgraph::DependencyGraph;
using callgraph::EdgeKind;
using callgraph::NodeId;
using program::Method;

/// A site that no entry point leads to starts a trace only where no other does.
Cost cost_of_getting_to(const Site& site, const Routes* routes) {
    if (routes == nullptr) return {};
    Cost best{UINT32_MAX / 2, 0};
    for (const SiteCopy& copy : site.copies) {
        if (routes->entry_points(copy.caller).empty()) continue;
        const std::vector<Step> steps = routes->steps(copy.caller, 0);
        const auto dynamic = std::ranges::count_if(steps, callgraph::is_dynamic, &Step::kind);
        best = std::min(best, {static_cast<std::uint32_t>(dynamic), static_cast<std::uint32_t>(steps.size())});
    }
    return best;
}

/// A site's root has the site's number.
std::vector<callgraph::Root> roots_of(std::span<const ResolvedSite> resolved, std::size_t site_count) {
    std::vector<callgraph::Root> roots(site_count);
    for (const ResolvedSite& site : resolved) roots[site.id.index()] = site.root;
    return roots;
}

}  // namespace

struct LibraryReach::State {
    State(ClassPath path, const callgraph::CallGraph& project, const Sites& all_sites, const Context& context,
          const Routes* routes)
        : class_path(std::move(path)),
          sites(resolve_sites(class_path, project, all_sites, context.workers)),
          found(follow_dependencies(project, *class_path.view, class_path.classes, roots_of(sites, all_sites.size()),
                                    context)) {
        std::vector<Start> covered;
        for (const ResolvedSite& site : sites) {
            const Start start = starts.emplace_back(Start{site.id, cost_of_getting_to(*site.site, routes)});
            if (site.is_covered) covered.push_back(start);
            std::ranges::copy(site.unresolved, std::back_inserter(found.blind_spots));
            if (site.root.entered == nullptr) continue;
            const auto [best, added] = executed.try_emplace(site.root.entered, start);
            if (start.cost < best->second.cost) best.value() = start;
        }
        from_covered.emplace(found.graph, covered);

        for (std::size_t at = 0; at < found.graph.size(); ++at) {
            if (const Method* method = found.graph.method_at(NodeId(at))) methods.push_back(method);
        }
        std::ranges::sort(methods, {}, &Method::ref);
        std::ranges::stable_sort(found.blind_spots, {}, [](const callgraph::BlindSpot& spot) {
            return std::tuple(spot.method->ref(), spot.offset);
        });
    }

    ClassPath class_path;
    std::vector<ResolvedSite> sites;
    callgraph::FollowedDependencies found;
    std::vector<const Method*> methods;
    std::vector<Start> starts;
    HashMap<const Method*, Start> executed;
    std::optional<TraceTree> from_covered;
    Lazy<TraceTree> from_any;
    Lazy<Condensation> condensation;
};

LibraryReach::LibraryReach(ClassPath class_path, const callgraph::CallGraph& graph, const Sites& sites,
                           const Context& context, const Routes* routes)
    : state_(std::make_shared<State>(std::move(class_path), graph, sites, context, routes)) {}

const ClassPath& LibraryReach::class_path() const { return state_->class_path; }
std::span<const ResolvedSite> LibraryReach::sites() const { return state_->sites; }
std::span<const Method* const> LibraryReach::methods() const { return state_->methods; }
std::span<const callgraph::BlindSpot> LibraryReach::blind_spots() const { return state_->found.blind_spots; }

Evidence LibraryReach::evidence(const Method& method) const {
    const NodeId node = state_->found.graph.find(method);
    if (!node) return Evidence::no_path;
    if (state_->executed.contains(&method)) return Evidence::executed;
    return state_->from_covered->contains(node) ? Evidence::site_executed : Evidence::reachable;
}

std::vector<SiteId> LibraryReach::sites_leading_to(std::span<const Method* const> methods) const {
    const DependencyGraph& graph = state_->found.graph;
    std::vector<NodeId> nodes;
    for (const Method* method : methods) {
        if (const NodeId node = graph.find(*method)) nodes.push_back(node);
    }
    if (nodes.empty()) return {};
    return state_->condensation.get([&] { return Condensation(graph); }).sites_leading_to(nodes);
}

Trace LibraryReach::shortest_trace(const Method& method) const {
    const DependencyGraph& graph = state_->found.graph;
    switch (evidence(method)) {
        case Evidence::no_path: break;
        case Evidence::reachable:
            return state_->from_any.get([&] { return TraceTree(graph, state_->starts); }).trace_to(graph.find(method));
        case Evidence::site_executed: return state_->from_covered->trace_to(graph.find(method));
        case Evidence::executed:
            return {state_->executed.at(&method).site,
                    {{&method, method.info->is_class_initialiser() ? EdgeKind::initialisation : EdgeKind::direct, {}}}};
    }
    return {};
}

std::vector<LibraryReach> reach_libraries(const callgraph::CallGraph& graph, const Sites& sites, const Context& context,
                                          const Routes* routes, program::ArtifactId library) {
    std::vector<LibraryReach> all;
    for (ClassPath& path : class_paths_of(graph.program())) {
        if (!library || path.view->sees(library)) all.emplace_back(std::move(path), graph, sites, context, routes);
    }
    return all;
}

}  // namespace fika::reach
