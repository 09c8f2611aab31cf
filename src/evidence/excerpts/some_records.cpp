#include "fika/evidence/excerpts/some_records.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "fika/evidence/excerpts/test_template.hpp"
#include "fika/evidence/reach/subset.hpp"
#include "fika/support/base/ascii.hpp"

namespace fika::excerpts {

/// Only the number in a test's name depends on other records, so the few that could share a name are built as well.
Records build_some_records(const program::Program& program, const reach::Sites& sites, const reach::Sites& others,
                           const reach::Routes& routes, const source::SourceIndex& sources, const Context& context,
                           std::size_t most_paths) {
    const auto name_of = [&](const reach::Site& site, const reach::SiteCopy& copy) {
        return lower_case(goal_test_name(program[copy.caller], site.target));
    };
    std::set<std::string> names;
    for (const reach::Site& site : sites) {
        for (const reach::SiteCopy& copy : site.copies) names.insert(name_of(site, copy));
    }
    std::set<program::MethodId> rivals;
    for (const reach::Site& site : others) {
        for (const reach::SiteCopy& copy : site.copies) {
            if (names.contains(name_of(site, copy))) rivals.insert(copy.caller);
        }
    }
    reach::Sites all = sites;
    const std::vector<bool> is_rival = sites_of_callers(others, std::move(rivals));
    for (std::size_t at = 0; at < others.size(); ++at) {
        if (is_rival[at]) all.add(others[reach::SiteId(at)]);
    }

    Records records = build_records(program, all, routes, sources, context, most_paths);
    IdVector<GoalId, GoalId> new_ids;
    for (Goal& goal : std::exchange(records.goals, {}))
        new_ids.add(goal.sites.front().index() < sites.size() ? records.goals.add(std::move(goal)) : GoalId());
    for (Record& record : records.items) record.goal = new_ids[record.goal];
    std::erase_if(records.items, [](const Record& record) { return !record.goal; });
    return records;
}

}  // namespace fika::excerpts
