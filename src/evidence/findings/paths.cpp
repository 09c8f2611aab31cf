#include "fika/evidence/findings/paths.hpp"

#include <algorithm>

#include "fika/model/sourcemap/inlined_code.hpp"

namespace fika::findings {
namespace {

/// One of the paths that `Routes` has to one of a site's callers.
struct Candidate {
    program::MethodId caller;
    std::size_t index;
    std::vector<reach::Step> steps;
};

std::vector<Candidate> shortest_candidates(const Findings& findings, const reach::Site& site, PathLimits limits) {
    std::vector<Candidate> candidates;
    program::MethodId previous;
    for (const reach::SiteCopy& copy : site.copies) {
        if (std::exchange(previous, copy.caller) == copy.caller) continue;
        const std::size_t count = std::min(findings.routes.entry_points(copy.caller).size(), limits.paths);
        for (std::size_t index = 0, stops = 0; index < count && stops < limits.stops; ++index) {
            candidates.push_back({copy.caller, index, findings.routes.steps(copy.caller, index)});
            stops += candidates.back().steps.size() + 1;
        }
    }
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) { return candidate.steps.size(); });
    return candidates;
}

std::optional<classfile::Line> line_of(const program::Program& program, program::CodeLocation at) {
    return source::place_of(program, program[at.method], at.offset).line;
}

ShownPath path_along(const program::Program& program, const Candidate& candidate, const reach::Site& site,
                     std::size_t most_stops) {
    const std::size_t skipped = candidate.steps.size() + 1 - std::min(candidate.steps.size() + 1, most_stops);
    ShownPath path;
    for (std::size_t at = 0; at < candidate.steps.size(); ++at) {
        const reach::Step& step = candidate.steps[at];
        const program::CodeLocation place = step.at.method ? step.at : program::CodeLocation{step.method, 0};
        path.stops.push_back({step.method, line_of(program, place), step.kind});
        if (path.stops.size() == most_stops / 2) at += path.stops.back().skipped_after = skipped;
    }
    // An inlined copy stands at the call of its function.
    const program::CodeLocation copy = std::ranges::find(site.copies, candidate.caller, &reach::SiteCopy::caller)->at;
    path.stops.push_back({candidate.caller, copy == site.at() ? site.line : line_of(program, copy)});
    return path;
}

}  // namespace

std::vector<ShownPath> paths_to(const Findings& findings, const reach::Site& site, PathLimits limits) {
    std::vector<ShownPath> paths;
    std::size_t stops = 0;
    for (const Candidate& candidate : shortest_candidates(findings, site, limits)) {
        const program::MethodId entry = findings.routes.entry_points(candidate.caller)[candidate.index];
        const auto starts_there = [&](const ShownPath& path) { return path.stops.front().method == entry; };
        if (candidate.caller != site.copies.front().caller || candidate.caller != site.copies.back().caller) {
            if (std::ranges::any_of(paths, starts_there)) continue;
        }
        stops += candidate.steps.size() + 1;
        if (!paths.empty() && (stops > limits.stops || paths.size() == limits.paths)) break;
        paths.push_back(path_along(findings.program, candidate, site, limits.stops));
    }
    return paths;
}

}  // namespace fika::findings
