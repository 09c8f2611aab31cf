#include "fika/evidence/findings/findings.hpp"

#include <algorithm>

namespace fika::findings {

std::vector<program::MethodId> Findings::entry_points(const reach::Site& site) const {
    const auto of_first = routes.entry_points(site.caller());
    std::vector<program::MethodId> all(of_first.begin(), of_first.end());
    if (site.copies.back().caller == site.caller()) return all;

    HashSet<std::uint32_t> seen;
    for (const program::MethodId entry : all) seen.insert(entry.index());
    for (const reach::SiteCopy& copy : site.copies) {
        for (const program::MethodId entry : routes.entry_points(copy.caller)) {
            if (seen.insert(entry.index()).second) all.push_back(entry);
        }
    }
    return all;
}

bool Findings::has_path(const reach::Site& site) const {
    return std::ranges::any_of(site.copies,
                               [&](const reach::SiteCopy& copy) { return !routes.entry_points(copy.caller).empty(); });
}

bool Findings::paths_truncated(const reach::Site& site) const {
    return std::ranges::any_of(site.copies, [&](const reach::SiteCopy& copy) { return routes.truncated(copy.caller); });
}

std::vector<reach::Step> Findings::shortest_path(const reach::Site& site) const {
    std::vector<reach::Step> shortest;
    for (const reach::SiteCopy& copy : site.copies) {
        if (routes.entry_points(copy.caller).empty()) continue;
        std::vector<reach::Step> path = routes.steps(copy.caller, 0);
        path.push_back({copy.caller, copy.at});
        if (shortest.empty() || path.size() < shortest.size()) shortest = std::move(path);
    }
    return shortest;
}

}  // namespace fika::findings
