#include <algorithm>
#include <map>

#include "fika/features/generate/generate.hpp"

namespace fika::generate {

std::vector<reach::SiteId> shard_of(const findings::Findings& findings, const std::vector<reach::SiteId>& sites,
                                    unsigned index, unsigned count) {
    std::map<std::string, std::vector<reach::SiteId>> by_file;
    for (const reach::SiteId site : sites) {
        by_file[findings.program[findings.sites[site].caller()].owner->source_path()].push_back(site);
    }
    std::vector<std::vector<reach::SiteId>> groups;
    groups.reserve(by_file.size());
    for (auto& entry : by_file) groups.push_back(std::move(entry.second));
    std::ranges::stable_sort(groups, [](const auto& a, const auto& b) { return a.size() > b.size(); });

    // The largest first, each to the job that has least.
    std::vector<std::size_t> loads(std::min<std::size_t>(count, groups.size()));
    std::vector<reach::SiteId> own;
    for (const std::vector<reach::SiteId>& group : groups) {
        const auto lightest = std::ranges::min_element(loads);
        *lightest += group.size();
        if (lightest - loads.begin() == index) own.insert(own.end(), group.begin(), group.end());
    }
    std::ranges::sort(own);
    return own;
}

}  // namespace fika::generate
