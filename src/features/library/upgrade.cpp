#include "fika/features/library/upgrade.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "differences.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"
#include "upgrade_advice.hpp"

namespace fika::library {
namespace {

using classfile::MemberRef;
using reach::SiteId;

struct PendingChange {
    Difference difference;
    std::optional<BreakKind> breaks;
};

/// Joins changed methods to the sites that lead to them.
class SiteJoiner {
public:
    SiteJoiner(const Version& before, const reach::Sites& sites, const Reach& reach, const Limit& limit)
        : sites_(sites), reach_(reach), limit_(limit) {
        for (std::size_t at = 0; at < sites.size(); ++at) {
            const MemberRef& named = sites[SiteId(at)].target;
            naming_[named].emplace_back(at);
            const program::Method* declared = resolve_method(before.program, named).member;
            if (declared == nullptr || named.name == "<clinit>" || declared->ref() == named) continue;
            naming_[declared->ref()].emplace_back(at);
        }
    }

    [[nodiscard]] Change join(const PendingChange& pending) const {
        Change change{pending.difference.method, pending.difference.kind, pending.breaks};
        if (const auto* direct = lookup(naming_, change.method)) change.sites = *direct;
        change.direct_sites = change.sites.size();

        std::vector<SiteId> others;
        std::ranges::set_difference(reach_.sites_leading_to(pending.difference.met_through), change.sites,
                                    std::back_inserter(others));
        change.all_sites = change.direct_sites + others.size();
        change.tested = pending.difference.tested;
        // A call that no longer links fails whatever its receiver.
        if (change.breaks)
            change.tested = change.tested ||
                            std::ranges::any_of(change.sites, [&](SiteId site) { return sites_[site].is_covered(); });
        std::stable_partition(others.begin(), others.end(),
                              [&](SiteId site) { return sites_[site].is_covered() == change.tested; });
        others.resize(std::min<std::uint64_t>(others.size(), limit_.value));
        change.sites.insert(change.sites.end(), others.begin(), others.end());
        return change;
    }

private:
    const reach::Sites& sites_;
    const Reach& reach_;
    const Limit& limit_;
    std::map<MemberRef, std::vector<SiteId>> naming_;
};

/// A method that can no longer be called has changed, even if its code has not.
void add_broken_calls(const Versions& versions, const Break& one, const Walk& covered,
                      std::map<MemberRef, PendingChange>& changes) {
    for (const BrokenUse& use : one.uses) {
        if (!use.called) continue;
        const auto [entry, added] = changes.try_emplace(*use.called);
        PendingChange& change = entry->second;
        if (!change.breaks) change.breaks = one.kind;
        if (!added) continue;
        const bool is_gone = resolve_method(versions.after.program, *use.called).member == nullptr;
        change.difference = {*use.called, is_gone ? ChangeKind::removed : ChangeKind::changed, {}};
        const program::Method* method = resolve_method(versions.before.program, *use.called).member;
        // An inherited method has other callers too, which this break does not concern.
        const program::Method* through = method != nullptr && method->ref() == *use.called ? method : use.method;
        if (through->owner->in_project()) continue;
        change.difference.met_through = {through};
        change.difference.tested = covered.reaches(*through);
    }
}

}  // namespace

std::size_t Upgrade::untested() const {
    return static_cast<std::size_t>(std::ranges::count(changes, false, &Change::tested));
}

Upgrade assess_upgrade(const Versions& versions, const callgraph::CallGraph& project, const reach::Sites& sites,
                       const Reach& reach, const Context& context) {
    Upgrade upgrade{versions};
    for (const program::Method* method : reach.methods()) {
        if (versions.before.holds(*method->owner) && is_written_method(*method)) ++upgrade.reached_methods;
    }
    upgrade.breaks = find_breaks(versions, project, sites, reach, context);
    const std::vector<ClassUsage> usage = find_usage(versions.before, project, sites, reach, context.workers);
    std::vector<const program::Class*> classes(usage.size());
    std::ranges::transform(usage, classes.begin(), &ClassUsage::type);
    advise_on_upgrade(versions, sites, classes, context.diagnostics);

    Walk covered(versions.before.program, context.workers, Walk::Hooks::ignored);
    covered.follow_covered(project, sites);
    std::map<MemberRef, PendingChange> by_method;
    for (const Difference& difference : find_differences(versions, usage, reach, covered, context)) {
        const auto [entry, added] = by_method.try_emplace(difference.method, PendingChange{difference});
        if (added) continue;
        Difference& known = entry->second.difference;
        known.tested = known.tested || difference.tested;
        std::ranges::copy(difference.met_through, std::back_inserter(known.met_through));
    }
    for (const Break& one : upgrade.breaks) add_broken_calls(versions, one, covered, by_method);

    std::vector<const PendingChange*> pending;
    for (const auto& [method, change] : by_method) pending.push_back(&change);
    const SiteJoiner joiner(versions.before, sites, reach, context.limits.change_sites);
    upgrade.changes = context.workers.map(pending.size(), [&](std::size_t at) { return joiner.join(*pending[at]); });
    std::ranges::stable_sort(upgrade.changes, {}, [](const Change& change) {
        return std::tuple(!change.breaks, !change.breaks && change.tested, change.direct_sites == 0);
    });
    return upgrade;
}

}  // namespace fika::library
