#include "fika/evidence/reach/subset.hpp"

#include <algorithm>
#include <utility>

namespace fika::reach {

std::vector<bool> sites_of_callers(const Sites& sites, std::set<program::MethodId> callers) {
    std::vector<bool> held(sites.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t at = 0; at < sites.size(); ++at) {
            const std::vector<SiteCopy>& copies = sites[SiteId(at)].copies;
            held[at] = std::ranges::any_of(copies, [&](const SiteCopy& copy) { return callers.contains(copy.caller); });
            if (!held[at]) continue;
            for (const SiteCopy& copy : copies) grew = callers.insert(copy.caller).second || grew;
        }
    }
    return held;
}

}  // namespace fika::reach
