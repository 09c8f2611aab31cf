#include "fika/features/upgrade/upgrade.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "differences.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"
#include "new_code.hpp"

namespace fika::upgrade {
namespace {

using classfile::MemberRef;
using reach::SiteId;

template <typename Value>
void unite(std::vector<Value>& values, const std::vector<Value>& more) {
    values.insert(values.end(), more.begin(), more.end());
    sort_unique(values);
}

/// The sites that name each method, by the class in their instruction and by the class that declares it.
std::multimap<MemberRef, const reach::ResolvedSite*> sites_by_target(const reach::LibraryReach& reach) {
    std::multimap<MemberRef, const reach::ResolvedSite*> naming;
    for (const reach::ResolvedSite& resolved : reach.sites()) {
        const MemberRef& named = resolved.site->target;
        naming.emplace(named, &resolved);
        const program::Method* declared = resolve_method(*reach.class_path().view, named).member;
        if (declared != nullptr && named.name != "<clinit>" && declared->ref() != named)
            naming.emplace(declared->ref(), &resolved);
    }
    return naming;
}

/// A method that can no longer be called has changed, even if its code has not.
Difference broken_call(const Versions& versions, const BrokenUse& use, const ClosedWorldReach& covered) {
    const bool is_gone = resolve_method(versions.after.program, *use.called).member == nullptr;
    const ChangeKind kind = is_gone ? ChangeKind::removed : ChangeKind::changed;
    const program::Method* method = resolve_method(versions.before.program, *use.called).member;
    // An inherited method has other callers too, which this break does not concern.
    const program::Method* through = method != nullptr && method->ref() == *use.called ? method : use.method;
    if (through->owner->in_project()) return {*use.called, kind};
    return {*use.called, kind, {through}, covered.reaches(*through)};
}

/// One for each method.
std::vector<Difference> find_changes(const Versions& versions, const reach::LibraryReach& reach,
                                     std::span<const FaultyUse> faults, const Context& context) {
    const std::vector<ClassUsage> usage = find_usage(versions.before, reach, context.workers);
    advise_on_upgrade(versions, reach, usage, context.diagnostics);

    ClosedWorldReach covered(versions.before.program, context.workers, ClosedWorldReach::Hooks::ignored);
    covered.follow_covered(reach.sites());
    std::vector<Difference> changes;
    std::map<MemberRef, std::size_t> places;
    for (const Difference& difference : find_differences(versions, usage, reach, covered, context)) {
        const auto [place, added] = places.try_emplace(difference.method, changes.size());
        Difference& known =
            added ? changes.emplace_back(Difference{difference.method, difference.kind}) : changes[place->second];
        known.tested = known.tested || difference.tested;
        std::ranges::copy(difference.met_through, std::back_inserter(known.met_through));
    }
    for (const auto& [fault, use] : faults) {
        if (!use.called) continue;
        const auto [place, added] = places.try_emplace(*use.called, changes.size());
        Difference& known = added ? changes.emplace_back(broken_call(versions, use, covered)) : changes[place->second];
        if (!known.breaks) known.breaks = fault.kind;
    }
    return changes;
}

/// Gathers what the class paths say of each break and each changed method.
class Assessment {
public:
    Assessment(const Versions& versions, const reach::Sites& sites, const Context& context)
        : upgrade_{versions}, sites_(sites), context_(context) {}

    void add(const reach::LibraryReach& reach) {
        const std::vector<program::ModuleId>& modules = reach.class_path().modules;
        const Versions versions{upgrade_.versions.before.from(modules.front()),
                                upgrade_.versions.after.from(modules.front())};
        unite(upgrade_.modules, modules);
        for (const program::Method* method : reach.methods()) {
            if (versions.before.holds(*method->owner) && is_written_method(*method)) reached_.insert(method);
        }
        const std::vector<FaultyUse> faults = find_breaks(versions, reach, context_);
        for (const auto& [fault, use] : faults) add(fault, use, modules);
        add(find_changes(versions, reach, faults, context_), reach);
    }

    Upgrade finish() {
        upgrade_.reached_methods = reached_.size();
        for (auto& [key, one] : breaks_) {
            std::stable_partition(one.uses.begin(), one.uses.end(),
                                  [](const BrokenUse& use) { return use.type->in_project(); });
            upgrade_.breaks.push_back(std::move(one));
        }
        for (auto& [method, change] : changes_)
            upgrade_.changes.push_back(with_sites(std::move(change), leading_[method]));
        std::ranges::stable_sort(upgrade_.changes, {}, [](const Change& change) {
            return std::tuple(!change.breaks, !change.breaks && change.tested, change.direct_sites == 0);
        });
        return std::move(upgrade_);
    }

private:
    void add(const LinkFault& one, const BrokenUse& use, const std::vector<program::ModuleId>& modules) {
        const Break first{one.kind, one.subject, one.supertype, false};
        Break& known = breaks_.try_emplace({one.subject, one.kind, one.supertype}, first).first->second;
        known.certain = known.certain || one.certain;
        unite(known.modules, modules);
        if (broken_places_.emplace(&known, use.type, use.method, use.offset).second) known.uses.push_back(use);
    }

    void add(const std::vector<Difference>& differences, const reach::LibraryReach& reach) {
        const auto naming = sites_by_target(reach);
        const auto leading = context_.workers.map(
            differences.size(), [&](std::size_t at) { return reach.sites_leading_to(differences[at].met_through); });
        for (std::size_t at = 0; at < differences.size(); ++at) {
            const Difference& difference = differences[at];
            Change& change =
                changes_.try_emplace(difference.method, Change{difference.method, difference.kind}).first->second;
            if (!change.breaks) change.breaks = difference.breaks;
            change.tested = change.tested || difference.tested;
            for (auto [site, end] = naming.equal_range(difference.method); site != end; ++site) {
                change.sites.push_back(site->second->id);
                // A call that no longer links fails whatever its receiver.
                if (difference.breaks && site->second->is_covered) change.tested = true;
            }
            unite(change.modules, reach.class_path().modules);
            unite(leading_[difference.method], leading[at]);
        }
    }

    /// `change` comes with the sites that name its method.
    [[nodiscard]] Change with_sites(Change change, const std::vector<SiteId>& leading) const {
        sort_unique(change.sites);
        std::vector<SiteId> others;
        std::ranges::set_difference(leading, change.sites, std::back_inserter(others));
        change.direct_sites = change.sites.size();
        change.all_sites = change.direct_sites + others.size();
        std::stable_partition(others.begin(), others.end(),
                              [&](SiteId site) { return sites_[site].is_covered() == change.tested; });
        others.resize(std::min<std::uint64_t>(others.size(), context_.limits.change_sites.value));
        change.sites.insert(change.sites.end(), others.begin(), others.end());
        return change;
    }

    using BrokenPlace =
        std::tuple<const Break*, const program::Class*, const program::Method*, std::optional<classfile::Offset>>;

    Upgrade upgrade_;
    const reach::Sites& sites_;
    const Context& context_;
    HashSet<const program::Method*> reached_;
    std::map<std::tuple<MemberRef, BreakKind, std::string_view>, Break> breaks_;
    std::set<BrokenPlace> broken_places_;
    std::map<MemberRef, Change> changes_;
    std::map<MemberRef, std::vector<SiteId>> leading_;
};

}  // namespace

std::size_t Upgrade::untested() const {
    return static_cast<std::size_t>(std::ranges::count(changes, false, &Change::tested));
}

Upgrade assess_upgrade(const Versions& versions, const reach::Sites& sites,
                       std::span<const reach::LibraryReach> reaches, const Context& context) {
    Assessment assessment(versions, sites, context);
    for (const reach::LibraryReach& one : reaches) assessment.add(one);
    return assessment.finish();
}

}  // namespace fika::upgrade
