#include "fika/evidence/excerpts/records.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "excerpts.hpp"
#include "fika/evidence/excerpts/test_template.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

using program::MethodId;

/// A site as one of its callers holds it.
struct HeldSite {
    MethodId caller;
    classfile::MemberRef target;  ///< Without its result type, which signatures do not show.
    reach::SiteId site;

    auto operator<=>(const HeldSite&) const = default;
};

std::vector<HeldSite> sites_by_caller(const reach::Sites& sites) {
    std::vector<HeldSite> held;
    for (std::size_t index = 0; index < sites.size(); ++index) {
        const reach::Site& site = sites[reach::SiteId(index)];
        const classfile::MemberRef target{site.target.owner, site.target.name,
                                          before_last(site.target.descriptor, ')')};
        for (const reach::SiteCopy& copy : site.copies) held.push_back({copy.caller, target, reach::SiteId(index)});
    }
    sort_unique(held);
    return held;
}

/// Calls `visit` with each run of items for which `key_of` is the same.
template <typename Item, typename Key, typename Visit>
void for_each_run(std::span<const Item> items, const Key& key_of, const Visit& visit) {
    while (!items.empty()) {
        const auto end =
            std::ranges::find_if(items, [&](const Item& item) { return item.*key_of != items.front().*key_of; });
        visit(std::span(items.begin(), end));
        items = {end, items.end()};
    }
}

/// The goals of one caller, and the approaches to it. Each pair of them is a path.
struct CallerPaths {
    std::vector<GoalId> goals;
    std::vector<ApproachId> approaches;
};

/// Decides which records there can be, and which excerpts they need.
class Planner {
public:
    Planner(const program::Program& program, const reach::Sites& sites, const reach::Routes& routes,
            std::size_t most_paths)
        : program_(program), sites_(sites), routes_(routes) {
        records.most_paths = most_paths;
        for_each_run<HeldSite>(sites_by_caller(sites), &HeldSite::caller, [&](auto held) { plan_caller(held); });
    }

    Records records;
    IdVector<ExcerptId, Lead> leads;
    std::vector<CallerPaths> callers;

private:
    void plan_caller(std::span<const HeldSite> held) {
        const MethodId caller = held.front().caller;
        const std::span<const MethodId> entry_points = routes_.entry_points(caller);
        if (entry_points.empty()) return;
        const std::size_t first_goal = records.goals.size();
        for_each_run(held, &HeldSite::target, [&](auto of_target) { plan_goal(of_target); });
        if (records.goals.size() == first_goal) return;

        CallerPaths& paths = callers.emplace_back();
        for (std::size_t goal = first_goal; goal < records.goals.size(); ++goal) {
            paths.goals.emplace_back(goal);
            records.goals[GoalId(goal)].paths = entry_points.size();
        }
        for (std::size_t index = 0; index < entry_points.size(); ++index) {
            const std::vector<reach::Step> steps = routes_.steps(caller, index);
            // Among paths of one length, only their source tells which is simpler.
            if (index >= records.most_paths && steps.size() > records.approaches[paths.approaches.back()].steps.size())
                break;
            Approach approach{entry_points[index]};
            approach.steps.reserve(steps.size());
            for (std::size_t at = 0; at < steps.size(); ++at) {
                approach.steps.push_back(excerpt_for(steps[at], at + 1 < steps.size() ? steps[at + 1].method : caller));
            }
            paths.approaches.push_back(records.approaches.add(std::move(approach)));
        }
    }

    void plan_goal(std::span<const HeldSite> held) {
        Goal goal{.caller = held.front().caller, .call_count = static_cast<std::uint32_t>(held.size())};
        Lead lead{.method = goal.caller, .next = sites_[held.front().site].target, .is_site = true};
        for (const HeldSite& one : held) {
            const reach::Site& site = sites_[one.site];
            if (site.is_covered()) continue;
            goal.sites.push_back(one.site);
            lead.at.push_back(std::ranges::find(site.copies, goal.caller, &reach::SiteCopy::caller)->at);
        }
        if (goal.sites.empty()) return;
        goal.test_name = goal_test_name(program_[goal.caller], lead.next);
        goal.excerpt = leads.add(std::move(lead));
        records.goals.add(std::move(goal));
    }

    /// All paths that take one edge share an excerpt.
    ExcerptId excerpt_for(const reach::Step& step, MethodId next) {
        ExcerptId& id = step_excerpts_[{step.method, next, step.at, step.kind}];
        if (!id) {
            Lead lead{step.method, program_[next].ref(), {}, step.kind != callgraph::EdgeKind::reflective};
            if (step.kind != callgraph::EdgeKind::initialisation) lead.at.push_back(step.at);
            id = leads.add(std::move(lead));
        }
        return id;
    }

    using Edge = std::tuple<MethodId, MethodId, program::CodeLocation, callgraph::EdgeKind>;
    struct EdgeHash {
        std::size_t operator()(const Edge& edge) const {
            return std::size_t{std::get<0>(edge).index()} * 1'000'003 + std::get<1>(edge).index();
        }
    };

    const program::Program& program_;
    const reach::Sites& sites_;
    const reach::Routes& routes_;
    HashMap<Edge, ExcerptId, EdgeHash> step_excerpts_;
};

void add_simplest(const CallerPaths& paths, Records& records) {
    std::vector<std::tuple<std::size_t, std::uint32_t, MethodId, ApproachId>> keys;
    keys.reserve(paths.approaches.size());
    for (const ApproachId id : paths.approaches) {
        const Approach& approach = records.approaches[id];
        std::uint32_t conditions = 0;
        for (const ExcerptId step : approach.steps) conditions += records.excerpts[step].conditions;
        keys.emplace_back(approach.steps.size(), conditions, approach.entry_point, id);
    }
    std::sort(keys.begin(), keys.end());
    for (std::uint32_t rank = 0; rank < std::min(keys.size(), records.most_paths); ++rank) {
        const auto& [length, conditions, entry_point, approach] = keys[rank];
        for (const GoalId goal : paths.goals) {
            const std::uint32_t of_caller = records.excerpts[records.goals[goal].excerpt].conditions;
            records.items.push_back({approach, goal, conditions + of_caller, rank});
        }
    }
}

void sort_records(Records& records) {
    // Goals were made in the order of their callers and targets.
    using Key = std::tuple<std::uint32_t, std::uint32_t, MethodId, GoalId, ApproachId, std::uint32_t>;
    std::vector<Key> keys;
    keys.reserve(records.size());
    for (const Record& record : records.items) {
        const Approach& approach = records.approaches[record.approach];
        keys.emplace_back(approach.steps.size(), record.conditions, approach.entry_point, record.goal, record.approach,
                          record.rank);
    }
    std::sort(keys.begin(), keys.end());
    records.items.clear();
    for (const auto& [length, conditions, entry_point, goal, approach, rank] : keys)
        records.items.push_back({approach, goal, conditions, rank});
}

void keep_named(std::vector<ImportId>& imports, const Records& records, const NamedImports& named,
                const Record& record) {
    const std::vector<ExcerptId> path = records.path_of(record);
    const std::vector<ImportId>& of_setup = named.of_setups[records.approaches[record.approach].setup];
    std::erase_if(imports, [&](ImportId id) {
        const auto names_it = [&](ExcerptId step) { return std::ranges::binary_search(named.of_excerpts[step], id); };
        return !std::ranges::binary_search(of_setup, id) && std::ranges::none_of(path, names_it);
    });
}

}  // namespace

std::size_t Records::left_out() const {
    std::size_t count = 0;
    for (const Goal& goal : goals) count += left_out(goal);
    return count;
}

std::vector<ExcerptId> Records::path_of(const Record& record) const {
    const std::vector<ExcerptId>& steps = approaches[record.approach].steps;
    std::vector<ExcerptId> path;
    path.reserve(steps.size() + 1);
    path.assign(steps.begin(), steps.end());
    path.push_back(goals[record.goal].excerpt);
    return path;
}

const Excerpt* Records::first_gap(const Record& record) const {
    for (const ExcerptId id : path_of(record)) {
        if (!excerpts[id].gap.empty()) return &excerpts[id];
    }
    return nullptr;
}

std::vector<ImportId> Records::imports_of(const Record& record) const {
    std::vector<FileId> files;
    for (const ExcerptId id : path_of(record)) files.push_back(excerpts[id].file);
    sort_unique(files);
    std::vector<ImportId> merged;
    std::vector<ImportId> wider;
    for (const FileId file : files) {
        wider.resize(merged.size() + imports_by_file[file].size());
        wider.erase(std::ranges::set_union(merged, imports_by_file[file], wider.begin()).out, wider.end());
        merged.swap(wider);
    }
    if (named_imports) keep_named(merged, *this, *named_imports, record);
    return merged;
}

Records build_records(const program::Program& program, const reach::Sites& sites, const reach::Routes& routes,
                      const source::SourceIndex& sources, const Context& context, std::size_t most_paths) {
    Planner plan(program, sites, routes, most_paths);
    extract_sources(program, plan.leads, sources, context, plan.records);
    for (const CallerPaths& paths : plan.callers) add_simplest(paths, plan.records);
    sort_records(plan.records);
    number_namesakes(program, plan.records, context.workers);
    return std::move(plan.records);
}

}  // namespace fika::excerpts
