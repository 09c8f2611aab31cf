#include "fika/report/display/summary.hpp"

#include <algorithm>
#include <tuple>

namespace fika::report {

std::vector<reach::DependencyId> ranked_dependencies(const reach::Attribution& attribution) {
    std::vector<reach::DependencyId> ranked;
    for (std::size_t at = 0; at < attribution.dependencies.size(); ++at) ranked.emplace_back(at);
    std::ranges::sort(ranked, {}, [&](reach::DependencyId id) {
        const reach::Dependency& dependency = attribution.dependencies[id];
        return std::tuple<std::size_t, const std::optional<std::string>&>(SIZE_MAX - dependency.sites.untested(),
                                                                          dependency.name);
    });
    return ranked;
}

std::vector<reach::SiteId> ranked_untested(const findings::Findings& findings, std::size_t most) {
    std::vector<reach::SiteId> ids;
    for (std::size_t at = 0; at < findings.sites.size(); ++at) {
        if (!findings.sites[reach::SiteId(at)].is_covered()) ids.emplace_back(at);
    }
    const auto kept = ids.begin() + static_cast<std::ptrdiff_t>(std::min(ids.size(), most));
    std::ranges::partial_sort(ids, kept, {}, [&](reach::SiteId id) {
        const reach::Site& site = findings.sites[id];
        return std::tuple(site.coverage.verdict, !findings.has_path(site), findings.program[site.caller()].owner->id(),
                          site.line, id);
    });
    ids.erase(kept, ids.end());
    return ids;
}

}  // namespace fika::report
