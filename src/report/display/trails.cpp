#include "fika/report/display/trails.hpp"

#include <algorithm>

namespace fika::report {
namespace {

/// One of the paths that `Routes` has to one of a site's callers.
struct Way {
    program::MethodId caller;
    std::size_t index;
    std::vector<reach::Step> steps;
};

std::vector<Way> shortest_ways(const findings::Findings& findings, const reach::Site& site, TrailLimits limits) {
    std::vector<Way> ways;
    program::MethodId previous;
    for (const reach::SiteCopy& copy : site.copies) {
        if (std::exchange(previous, copy.caller) == copy.caller) continue;
        const std::size_t count = std::min(findings.routes.entry_points(copy.caller).size(), limits.paths);
        for (std::size_t index = 0, stops = 0; index < count && stops < limits.stops; ++index) {
            ways.push_back({copy.caller, index, findings.routes.steps(copy.caller, index)});
            stops += ways.back().steps.size() + 1;
        }
    }
    std::ranges::stable_sort(ways, {}, [](const Way& way) { return way.steps.size(); });
    return ways;
}

Trail trail_along(const program::Program& program, const Way& way, const reach::Site& site, std::size_t most_stops) {
    const std::size_t skipped = way.steps.size() + 1 - std::min(way.steps.size() + 1, most_stops);
    Trail trail;
    for (std::size_t at = 0; at < way.steps.size(); ++at) {
        const reach::Step& step = way.steps[at];
        const program::CodeLocation place = step.at.method ? step.at : program::CodeLocation{step.method, 0};
        trail.stops.push_back({step.method, program[place.method].line_table().line_at(place.offset), step.kind});
        if (trail.stops.size() == most_stops / 2) at += trail.stops.back().skipped_after = skipped;
    }
    trail.stops.push_back({way.caller, site.line});
    return trail;
}

}  // namespace

std::vector<Trail> trails_to(const findings::Findings& findings, const reach::Site& site, TrailLimits limits) {
    std::vector<Trail> trails;
    std::size_t stops = 0;
    for (const Way& way : shortest_ways(findings, site, limits)) {
        const program::MethodId entry = findings.routes.entry_points(way.caller)[way.index];
        const auto starts_there = [&](const Trail& trail) { return trail.stops.front().method == entry; };
        if (way.caller != site.copies.front().caller || way.caller != site.copies.back().caller) {
            if (std::ranges::any_of(trails, starts_there)) continue;
        }
        stops += way.steps.size() + 1;
        if (!trails.empty() && (stops > limits.stops || trails.size() == limits.paths)) break;
        trails.push_back(trail_along(findings.program, way, site, limits.stops));
    }
    return trails;
}

std::string_view verb_for(callgraph::EdgeKind kind) {
    switch (kind) {
        case callgraph::EdgeKind::direct: break;
        case callgraph::EdgeKind::dispatch: return "may dispatch to";
        case callgraph::EdgeKind::reference: return "takes a reference to";
        case callgraph::EdgeKind::callback: return "creates an object with the callback";
        case callgraph::EdgeKind::static_field: return "uses a static field, which may run";
        case callgraph::EdgeKind::initialisation: return "initialises its class with";
        case callgraph::EdgeKind::reflective: return "calls by reflection";
    }
    return "calls";
}

}  // namespace fika::report
