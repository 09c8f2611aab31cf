#include "fika/evidence/findings/findings.hpp"

#include <algorithm>
#include <tuple>

#include "fika/model/program/original_names.hpp"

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

std::size_t Findings::usual_entry_points() const {
    constexpr std::size_t most_in_all = 100'000;
    std::size_t count = 0;
    for (const reach::Site& site : sites) count += routes.entry_points(site.caller()).size();
    return count > most_in_all ? 10 : SIZE_MAX;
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

std::vector<CallPair> Findings::call_pairs() const {
    std::vector<CallPair> pairs;
    for (const reach::Site& site : sites) {
        const std::string target = program::original_signature(site.target);
        for (const reach::SiteCopy& copy : site.copies)
            pairs.push_back({program::original_signature(program[copy.caller].ref()), target, site.is_covered()});
    }
    // A site that is not covered sorts first, and so is the one kept.
    std::ranges::sort(pairs, {}, [](const CallPair& pair) { return std::tie(pair.caller, pair.target, pair.covered); });
    const auto same = [](const CallPair& a, const CallPair& b) { return a.caller == b.caller && a.target == b.target; };
    pairs.erase(std::unique(pairs.begin(), pairs.end(), same), pairs.end());
    return pairs;
}

}  // namespace fika::findings
