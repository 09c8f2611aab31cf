#include "fika/evidence/findings/overview.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "fika/input/workspace/coordinates.hpp"
#include "moves.hpp"

namespace fika::findings {
namespace {

template <typename Item>
Shortlist<Item> first_of(std::vector<Item> items, std::size_t most) {
    const std::size_t left_out = items.size() - std::min(items.size(), most);
    items.resize(items.size() - left_out);
    return {std::move(items), left_out};
}

Ranking ranked(std::vector<Group> groups, std::size_t most) {
    std::ranges::stable_sort(groups, {}, [](const Group& group) {
        return std::tuple<std::size_t, const std::optional<std::string>&>(SIZE_MAX - group.sites.untested(),
                                                                          group.name);
    });
    if (most == groups.size() - 1) ++most;
    reach::Tally rest;
    for (std::size_t at = most; at < groups.size(); ++at) rest += groups[at].sites;
    return {first_of(std::move(groups), most), rest};
}

}  // namespace

Overview::Overview(const Findings& findings, const reach::ThirdPartyRules& rules, const Context& context,
                   const Gates& gates, const Basis& basis)
    : findings_(findings), rules_(rules), context_(context), basis_(basis) {
    const auto classes = findings.program.classes();
    has_modules_ = std::ranges::adjacent_find(classes, std::not_equal_to(), &program::Class::module) != classes.end();
    if (gates.required) gates_.share = check_share(*gates.required, total());
    if (!gates.baseline) return;
    Baseline baseline = *gates.baseline;
    // An excluded call is neither tested nor gone, and its method has not moved.
    if (basis.exclusion != nullptr)
        baseline.drop_callers(fingerprint_sites(findings.graph, basis.exclusion->excluded, context.workers));
    const std::size_t moved = follow_moves(baseline, findings, fingerprints());
    gates_.baseline = check_baseline(baseline, findings, fingerprints());
    gates_.baseline->moved_methods = moved;
    for (const Excess& excess : gates_.baseline->excesses) {
        for (const reach::SiteId id : excess.sites) excess_of_site_[id.index()] = &excess;
    }
}

const Fingerprints& Overview::fingerprints() const {
    return fingerprints_.get([&] { return fingerprint_sites(findings_.graph, findings_.sites, context_.workers); });
}

reach::Tally Overview::tally(program::ModuleId module) const {
    reach::Tally sites;
    for (const reach::Usage& usage : findings_.attribution.usages) {
        if (usage.module == module) sites += usage.sites;
    }
    return sites;
}

IdVector<program::ModuleId, std::vector<ClassPathItem>> Overview::class_paths() const {
    const program::Program& program = findings_.program;
    workspace::DependencyNamer namer(rules_.package_map, context_.limits);
    IdVector<program::ModuleId, std::vector<ClassPathItem>> paths(program.module_count());
    for (std::size_t at = 0; at < paths.size(); ++at) {
        for (const program::Dependency& dependency : program[program::ModuleId(at)].dependencies) {
            const program::Artifact& artifact = program[dependency.artifact];
            paths[program::ModuleId(at)].push_back(
                {dependency, artifact.module ? program[artifact.module].name : namer.name(artifact.root), {}});
        }
    }
    for (const reach::Usage& usage : findings_.attribution.usages) {
        const auto item = std::ranges::find(paths[usage.module], usage.artifact,
                                            [](const ClassPathItem& one) { return one.dependency.artifact; });
        if (item != paths[usage.module].end()) item->sites += usage.sites;
    }
    return paths;
}

Ranking Overview::dependencies(std::size_t most) const {
    std::vector<Group> groups;
    for (const auto& [name, sites] : findings_.attribution.dependencies) {
        if (sites.total() > 0) groups.push_back({name, sites});
    }
    return ranked(std::move(groups), most);
}

Ranking Overview::modules(std::size_t most) const {
    std::vector<Group> groups;
    for (std::size_t at = 0; at < findings_.program.module_count(); ++at) {
        const std::string& name = findings_.program[program::ModuleId(at)].name;
        const reach::Tally sites = tally(program::ModuleId(at));
        if (sites.total() > 0) groups.push_back({name.empty() ? std::nullopt : std::optional(name), sites});
    }
    return ranked(std::move(groups), most);
}

std::vector<std::string> Overview::unused_dependencies() const {
    // A dependency that a change does not use may be in use all the same.
    if (basis_.is_of_a_change) return {};
    const program::Program& program = findings_.program;
    const auto paths = class_paths();
    std::set<std::string> unused;
    std::set<std::string> used;
    for (std::size_t at = 0; at < paths.size(); ++at) {
        // A build's class path holds the test libraries, whereas the user's own is meant for the main code.
        const bool is_of_a_build = !program[program::ModuleId(at)].name.empty();
        for (const auto& [dependency, name, sites] : paths[program::ModuleId(at)]) {
            const bool may_be_for_tests = dependency.scope == workspace::Scope::test ||
                                          (dependency.scope == workspace::Scope::unknown && is_of_a_build);
            if (!may_be_for_tests && !program[dependency.artifact].module) unused.insert(name);
            if (sites.total() > 0) used.insert(name);
        }
    }
    for (const reach::Dependency& dependency : findings_.attribution.dependencies)
        used.insert(dependency.name.value_or(""));
    std::erase_if(unused, [&](const std::string& name) { return used.contains(name); });
    return {unused.begin(), unused.end()};
}

const std::vector<Priority>& Overview::priorities() const {
    return priorities_.get([&] {
        std::vector<bool> is_untested;
        for (const reach::Dependency& dependency : findings_.attribution.dependencies) {
            reach::Tally all = dependency.sites;
            if (basis_.exclusion != nullptr)
                all += basis_.exclusion->of_dependencies[reach::DependencyId(is_untested.size())];
            is_untested.push_back(dependency.name && !basis_.is_of_a_change && all.uncovered == all.total());
        }
        return prioritise(findings_, is_untested);
    });
}

Shortlist<const Priority*> Overview::next_to_test() const {
    constexpr std::size_t fitting_a_screen = 12;
    if (!basis_.has_coverage) return {};
    std::vector<const Priority*> methods;
    for (const Priority& method : priorities()) methods.push_back(&method);
    return first_of(std::move(methods), fitting_a_screen);
}

Shortlist<reach::SiteId> Overview::untested(std::size_t most) const {
    std::vector<reach::SiteId> ids;
    for (const Priority& method : priorities()) ids.insert(ids.end(), method.sites.begin(), method.sites.end());
    return first_of(std::move(ids), most);
}

Shortlist<reach::SiteId> Overview::untested_new_first(std::size_t most) const {
    std::vector<reach::SiteId> ids = untested().shown;
    std::stable_partition(ids.begin(), ids.end(), [&](reach::SiteId id) { return excess(id) != nullptr; });
    return first_of(std::move(ids), most);
}

Shortlist<reach::SiteId> Overview::new_sites(std::size_t most) const {
    if (!gates_.baseline) return {};
    std::vector<reach::SiteId> ids;
    for (const Excess& excess : gates_.baseline->excesses)
        ids.insert(ids.end(), excess.sites.begin(), excess.sites.end());
    return first_of(std::move(ids), most);
}

const Excess* Overview::excess(reach::SiteId site) const {
    const auto* found = lookup(excess_of_site_, site.index());
    return found != nullptr ? *found : nullptr;
}

Novelty Overview::novelty(reach::SiteId site) const {
    const Excess* group = excess(site);
    return group == nullptr ? Novelty::none : group->accepted == 0 ? Novelty::certain : Novelty::possible;
}

}  // namespace fika::findings
