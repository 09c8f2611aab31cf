#include "fika/features/library/reach.hpp"

#include <array>
#include <tuple>

#include "condensation.hpp"
#include "explore.hpp"
#include "trace_tree.hpp"

namespace fika::library {
namespace {

using program::Method;
using reach::SiteId;

/// A site that no entry point leads to starts a trace only where no other does.
Cost cost_of_getting_to(const reach::Site& site, const reach::Routes* routes) {
    if (routes == nullptr) return {};
    Cost best{UINT32_MAX / 2, 0};
    for (const reach::SiteCopy& copy : site.copies) {
        if (routes->entry_points(copy.caller).empty()) continue;
        const std::vector<reach::Step> steps = routes->steps(copy.caller, 0);
        const auto dynamic = std::ranges::count_if(steps, callgraph::is_dynamic, &reach::Step::kind);
        best = std::min(best, {static_cast<std::uint32_t>(dynamic), static_cast<std::uint32_t>(steps.size())});
    }
    return best;
}

void put_in_order(BlindSpots& spots) {
    const auto by_place = [](const auto& spot) { return std::tuple(spot.method->ref(), spot.offset); };
    std::ranges::stable_sort(spots.reflection, {}, by_place);
    std::ranges::stable_sort(spots.broken_references, {}, by_place);
    std::ranges::stable_sort(spots.jdk_entries, {}, by_place);
    std::ranges::sort(spots.native_methods, {}, &Method::ref);
    std::ranges::sort(spots.unreadable_methods, {}, &Method::ref);
}

}  // namespace

struct Reach::State {
    State(const callgraph::CallGraph& project, const reach::Sites& sites, const Context& context,
          const reach::Routes* routes)
        : found(explore(project, sites, context)) {
        std::vector<Start> covered;
        for (std::size_t at = 0; at < sites.size(); ++at) {
            const SiteId site(at);
            const Start start = starts.emplace_back(Start{site, cost_of_getting_to(sites[site], routes)});
            if (sites[site].is_covered()) covered.push_back(start);
            if (found.executed[site] == nullptr) continue;
            const auto [best, added] = executed.try_emplace(found.executed[site], start);
            if (start.cost < best->second.cost) best.value() = start;
        }
        from_covered.emplace(found.graph, covered);

        for (std::size_t at = 0; at < found.graph.size(); ++at) {
            if (const Method* method = found.graph.method_at(NodeId(at))) methods.push_back(method);
        }
        std::ranges::sort(methods, {}, &Method::ref);

        const program::Program& program = project.program();
        found.blind_spots.no_jdk = !program.has_jdk();
        found.blind_spots.no_class_path = program.dependency_class_names().empty();
        put_in_order(found.blind_spots);
    }

    Exploration found;
    std::vector<const Method*> methods;
    std::vector<Start> starts;
    HashMap<const Method*, Start> executed;
    std::optional<TraceTree> from_covered;
    Lazy<TraceTree> from_any;
    Lazy<Condensation> condensation;
};

Reach::Reach(const callgraph::CallGraph& graph, const reach::Sites& sites, const Context& context,
             const reach::Routes* routes)
    : state_(std::make_unique<State>(graph, sites, context, routes)) {}

Reach::~Reach() = default;

std::span<const Method* const> Reach::methods() const { return state_->methods; }

const BlindSpots& Reach::blind_spots() const { return state_->found.blind_spots; }

Evidence Reach::evidence(const Method& method) const {
    const NodeId node = state_->found.graph.find(method);
    if (!node) return Evidence::no_path;
    if (state_->executed.contains(&method)) return Evidence::executed;
    return state_->from_covered->contains(node) ? Evidence::site_executed : Evidence::reachable;
}

std::vector<SiteId> Reach::sites_leading_to(std::span<const Method* const> methods) const {
    const Graph& graph = state_->found.graph;
    std::vector<NodeId> nodes;
    for (const Method* method : methods) {
        if (const NodeId node = graph.find(*method)) nodes.push_back(node);
    }
    if (nodes.empty()) return {};
    return state_->condensation.get([&] { return Condensation(graph); }).sites_leading_to(nodes);
}

std::vector<SiteId> Reach::sites_leading_to(const Method& method) const {
    return sites_leading_to(std::array{&method});
}

Trace Reach::shortest_trace(const Method& method) const {
    const Graph& graph = state_->found.graph;
    switch (evidence(method)) {
        case Evidence::no_path: break;
        case Evidence::reachable:
            return state_->from_any.get([&] { return TraceTree(graph, state_->starts); }).trace_to(graph.find(method));
        case Evidence::site_executed: return state_->from_covered->trace_to(graph.find(method));
        case Evidence::executed:
            return {state_->executed.at(&method).site,
                    {{&method, method.info->is_class_initialiser() ? Link::initialisation : Link::call, {}}}};
    }
    return {};
}

}  // namespace fika::library
