#include "fika/evidence/reach/routes.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>
#include <utility>

#include "fika/model/callgraph/call_graph.hpp"
#include "fika/model/program/entry_point.hpp"
#include "kotlin_entries.hpp"

namespace fika::reach {

using callgraph::CallGraph;
using callgraph::Edge;
using callgraph::GroupId;
using program::MethodId;

namespace {

/// The edge from the one method that calls `method`, or null if there are none or several.
const Edge* edge_from_only_caller(const CallGraph& graph, MethodId method) {
    const Edge* only = nullptr;
    const auto has_no_other = [&](std::span<const Edge> edges) {
        for (const Edge& edge : edges) {
            if (edge.caller == method) continue;
            if (only != nullptr && only->caller != edge.caller) return false;
            if (only == nullptr) only = &edge;
        }
        return true;
    };
    const bool alone =
        has_no_other(graph.callers(method)) &&
        std::ranges::all_of(graph.groups_of(method), [&](GroupId group) { return has_no_other(graph.callers(group)); });
    return alone ? only : nullptr;
}

}  // namespace

/// `program::is_entry_point` for every method, worked out once.
class EntryPoints {
public:
    EntryPoints(const program::Program& program, const Workers& workers)
        : flags_(program.method_count()), behind_defaults_(program.method_count()) {
        workers.for_each(program.classes().size(), [&](std::size_t at) {
            const program::Class& type = *program.classes()[at];
            if (!is_nameable(program, type)) return;
            for (const program::Method& method : type.methods()) {
                flags_[method.id] = is_public_in_source(method) || is_public_reified(method) ? 1 : 0;
                if (const program::Method* function = entry_point_behind_defaults(program, method))
                    behind_defaults_[method.id] = function->id;
            }
        });
    }

    [[nodiscard]] bool contains(MethodId method) const { return flags_[method] != 0; }
    /// The entry point that has the code of `method` in its default arguments, or none.
    [[nodiscard]] MethodId behind_defaults(MethodId method) const { return behind_defaults_[method]; }

private:
    IdVector<MethodId, std::uint8_t> flags_;
    IdVector<MethodId, MethodId> behind_defaults_;
};

/// Reverse breadth-first search, a level at a time. One object serves many searches without clearing its tables.
class Routes::Search {
public:
    Search(const CallGraph& graph, const EntryPoints& entry_points, std::uint64_t most_paths)
        : graph_(graph),
          entry_points_(entry_points),
          most_paths_(most_paths),
          visits_(graph.program().method_count()),
          group_rounds_(graph.group_count()) {}

    Tree from(MethodId root) {
        ++round_;
        visits_[root] = {.round = round_};
        found_.clear();
        frontier_ = {root};
        for (depth_ = 1; !frontier_.empty() && found_.size() <= most_paths_; ++depth_) expand_level();
        return tree_of(root);
    }

private:
    struct Visit {
        std::uint32_t round = 0;
        std::uint32_t depth = 0;
        std::uint32_t dynamic_calls = 0;
        MethodId next;
        const Edge* edge = nullptr;
        std::uint32_t node = 0;  ///< In the tree, once a path to an entry point has needed it.
    };

    void expand_level() {
        // Best first, so that each group needs expanding only for the first member that is met.
        std::ranges::sort(frontier_, {},
                          [&](MethodId method) { return std::pair(visits_[method].dynamic_calls, method); });
        level_.clear();
        for (const MethodId method : frontier_) {
            reach_callers(graph_.callers(method), method);
            for (const GroupId group : graph_.groups_of(method)) {
                if (std::exchange(group_rounds_[group], round_) != round_) reach_callers(graph_.callers(group), method);
            }
        }
        frontier_.clear();
        const auto earlier = static_cast<std::ptrdiff_t>(found_.size());
        for (const MethodId method : level_) (entry_points_.contains(method) ? found_ : frontier_).push_back(method);
        std::sort(found_.begin() + earlier, found_.end());
    }

    void reach_callers(std::span<const Edge> edges, MethodId callee) {
        for (const Edge& edge : edges) {
            reach(edge.caller, edge, callee);
            const MethodId function = entry_points_.behind_defaults(edge.caller);
            // The call that passes the arguments on is in no default.
            const program::Program& program = graph_.program();
            if (function && (program[callee].name() != program[function].name() || !program[callee].is_virtual()))
                reach(function, edge, callee);
        }
    }

    void reach(MethodId caller, const Edge& edge, MethodId callee) {
        Visit& visit = visits_[caller];
        const std::uint32_t dynamic_calls = visits_[callee].dynamic_calls + (is_dynamic(edge.kind) ? 1 : 0);
        if (visit.round != round_) {
            level_.push_back(caller);
        } else if (visit.depth != depth_ ||
                   std::tie(visit.dynamic_calls, visit.next) <= std::tie(dynamic_calls, callee)) {
            return;
        }
        visit = {round_, depth_, dynamic_calls, callee, &edge};
    }

    /// Keeps only the methods that lie on a path.
    Tree tree_of(MethodId root) {
        Tree tree{.nodes = {{}}, .truncated = found_.size() > most_paths_};
        if (tree.truncated) found_.resize(most_paths_);
        tree.entry_points = found_;
        tree.entry_nodes.reserve(found_.size());
        for (MethodId method : found_) {
            tree.entry_nodes.push_back(static_cast<std::uint32_t>(tree.nodes.size()));
            for (bool joined = false; !joined; method = visits_[method].next) {
                Visit& visit = visits_[method];
                visit.node = static_cast<std::uint32_t>(tree.nodes.size());
                joined = visit.next == root || visits_[visit.next].node != 0;
                tree.nodes.push_back(
                    {{method, visit.edge->at, visit.edge->kind}, joined ? visits_[visit.next].node : visit.node + 1});
            }
        }
        tree.nodes.shrink_to_fit();
        return tree;
    }

    const CallGraph& graph_;
    const EntryPoints& entry_points_;
    std::uint64_t most_paths_;
    IdVector<MethodId, Visit> visits_;
    IdVector<GroupId, std::uint32_t> group_rounds_;
    std::uint32_t round_ = 0;
    std::uint32_t depth_ = 0;
    std::vector<MethodId> frontier_;
    std::vector<MethodId> level_;
    std::vector<MethodId> found_;
};

/// The methods at which a search begins, by the id of its tree.
class Routes::Roots {
public:
    Roots(const CallGraph& graph, const EntryPoints& entry_points) : graph_(graph), entry_points_(entry_points) {}

    /// Overrides to which only the same virtual calls lead have the same paths, so the first stands for all.
    TreeId tree_for(MethodId method) {
        const TreeId fresh(methods_.size());
        const auto is_recursion = [&](const Edge& edge) { return edge.caller == method; };
        if (!entry_points_.contains(method) && std::ranges::all_of(graph_.callers(method), is_recursion)) {
            const std::span<const GroupId> groups = graph_.groups_of(method);
            const auto [known, is_new] = by_groups_.try_emplace({groups.begin(), groups.end()}, fresh);
            if (!is_new) return known->second;
        }
        methods_.push_back(method);
        return fresh;
    }

    [[nodiscard]] std::span<const MethodId> methods() const { return methods_; }

private:
    const CallGraph& graph_;
    const EntryPoints& entry_points_;
    std::vector<MethodId> methods_;
    std::map<std::vector<GroupId>, TreeId> by_groups_;
};

Routes::Routes(const CallGraph& graph, std::span<const MethodId> goals, const Context& context)
    : links_(graph.program().method_count()) {
    const EntryPoints entry_points(graph.program(), context.workers);
    Roots chosen(graph, entry_points);
    for (const MethodId goal : goals) link_to_tree(graph, entry_points, goal, chosen);

    const std::span<const MethodId> roots = chosen.methods();
    trees_.resize(roots.size());
    std::vector<std::unique_ptr<Search>> searches(context.workers.threads());
    context.workers.for_each(roots.size(), [&](std::size_t at, unsigned thread) {
        if (entry_points.contains(roots[at])) {
            trees_[at] = {.entry_points = {roots[at]}, .entry_nodes = {0}};
            return;
        }
        if (!searches[thread])
            searches[thread] = std::make_unique<Search>(graph, entry_points, context.limits.paths.value);
        trees_[at] = searches[thread]->from(roots[at]);
    });
}

void Routes::link_to_tree(const CallGraph& graph, const EntryPoints& entry_points, MethodId goal, Roots& roots) {
    MethodId top = goal;
    while (!links_[top].tree) {
        const Edge* edge = entry_points.contains(top) ? nullptr : edge_from_only_caller(graph, top);
        const bool closes_cycle =
            edge != nullptr && !links_[edge->caller].tree && links_[edge->caller].from_only_caller.method;
        if (edge == nullptr || closes_cycle || entry_points.behind_defaults(edge->caller)) {
            links_[top].tree = roots.tree_for(top);
        } else {
            links_[top].from_only_caller = {edge->caller, edge->at, edge->kind};
            top = edge->caller;
        }
    }
    for (MethodId below = goal; below != top; below = links_[below].from_only_caller.method)
        links_[below].tree = links_[top].tree;
}

std::span<const MethodId> Routes::entry_points(MethodId goal) const {
    return trees_[links_[goal].tree.index()].entry_points;
}

bool Routes::truncated(MethodId goal) const { return trees_[links_[goal].tree.index()].truncated; }

std::vector<Step> Routes::steps(MethodId goal, std::size_t index) const {
    const Tree& tree = trees_[links_[goal].tree.index()];
    std::vector<Step> path;
    for (std::uint32_t node = tree.entry_nodes[index]; node != 0; node = tree.nodes[node].parent)
        path.push_back(tree.nodes[node].step);
    const auto searched = static_cast<std::ptrdiff_t>(path.size());
    for (Step step = links_[goal].from_only_caller; step.method; step = links_[step.method].from_only_caller)
        path.push_back(step);
    std::reverse(path.begin() + searched, path.end());
    return path;
}

}  // namespace fika::reach
