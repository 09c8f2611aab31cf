#include "fika/synthesis/search/distances.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace fika::search {
namespace {

using classfile::Opcode;
using dataflow::Index;
using program::MethodId;

constexpr float cost_of_branch = 1;
constexpr float cost_of_call = 0.1F;  // It can throw.
constexpr float cost_of_handler = 4;
constexpr float cost_of_descent = 1;
constexpr float cost_of_dynamic_descent = 3;
constexpr std::size_t most_paths = 6;
constexpr std::size_t most_other_methods = 24;
constexpr std::size_t most_edges = 200;

/// An instruction that leads on towards the site.
struct Exit {
    classfile::Offset offset;
    Distance distance;
};

/// Dijkstra's algorithm, against the flow.
std::vector<Distance> distances_in(const dataflow::Body& body, const std::vector<Exit>& exits) {
    std::vector<std::vector<Index>> predecessors(body.size());
    for (Index at = 0; at < body.size(); ++at) {
        body.for_each_successor(at, [&](Index next) { predecessors[next].push_back(at); });
    }
    std::vector<Distance> from(body.size());
    std::set<std::pair<float, Index>> queue;
    const auto lower = [&](Index at, const Distance& distance) {
        if (at >= body.size() || distance.value >= from[at].value) return;
        queue.erase({from[at].value, at});
        from[at] = distance;
        queue.emplace(distance.value, at);
    };
    for (const Exit& exit : exits) lower(body.index_of(exit.offset), exit.distance);
    while (!queue.empty()) {
        const Index at = queue.extract(queue.begin()).value().second;
        const Distance here = from[at];
        for (const Index before : predecessors[at]) {
            const Opcode opcode = body[before].opcode;
            const bool branches = is_switch(opcode) || (is_jump(opcode) && falls_through(opcode));
            const float cost = branches ? cost_of_branch : is_method_call(opcode) ? cost_of_call : 0;
            lower(before, {here.value + cost, branches ? Obstacle::branch : here.obstacle, here.catch_type});
        }
        for (const dataflow::TryRange& range : body.try_ranges()) {
            for (Index inside = range.start; range.handler == at && inside < range.end; ++inside) {
                if (!is_method_call(body[inside].opcode) && !body.is(inside, Opcode::athrow)) continue;
                lower(inside, {here.value + cost_of_handler, Obstacle::handler, range.catch_type});
            }
        }
    }
    return from;
}

class BackwardSearch {
public:
    BackwardSearch(const reach::Site& site, const findings::Findings& findings, const program::Program& view)
        : graph_(findings.graph), view_(view) {
        for (const reach::SiteCopy& copy : site.copies) {
            add_exit(copy.at, {1, site.deferred ? Obstacle::dynamic : Obstacle::none, 0});
            on_paths_.insert({copy.caller, copy.at.method});
            const std::size_t paths = std::min(findings.routes.entry_points(copy.caller).size(), most_paths);
            for (std::size_t path = 0; path < paths; ++path) {
                for (const reach::Step& step : findings.routes.steps(copy.caller, path))
                    on_paths_.insert({step.method, step.at.method});
            }
        }
    }

    std::vector<MethodDistances> run() && {
        std::vector<MethodDistances> found;
        std::size_t others = 0;
        while (!queue_.empty()) {
            const MethodId id = queue_.extract(queue_.begin()).value().second;
            const bool is_on_path = on_paths_.contains(id) || !graph_.makers(id).empty();
            if (!done_.insert(id).second || (!is_on_path && ++others > most_other_methods)) continue;
            const program::Method& method = graph_.program()[id];
            dataflow::Body body(method.owner->file(), *method.info);
            if (body.size() == 0) continue;
            std::vector<Distance> from = distances_in(body, exits_[id]);
            // Code that only the JVM's own exceptions lead to has no way in.
            if (from[0].value == Distance::unreachable)
                from[0] = {exits_[id][0].distance.value + 2 * cost_of_handler, Obstacle::handler, 0};
            add_callers(id, from[0].value);
            found.push_back({&method, std::move(body), std::move(from)});
        }
        return found;
    }

private:
    void add_exit(program::CodeLocation at, const Distance& distance) {
        if (done_.contains(at.method) || !view_.sees(*view_[at.method].owner)) return;
        exits_[at.method].push_back({at.offset, distance});
        queue_.emplace(distance.value, at.method);
    }

    void add_callers(MethodId method, float distance) {
        const Distance dynamic{distance + cost_of_dynamic_descent, Obstacle::dynamic, 0};
        std::size_t edges = 0;
        const auto add_edges = [&](std::span<const callgraph::Edge> callers) {
            for (const callgraph::Edge& edge : callers) {
                if (!on_paths_.contains(edge.caller) && ++edges > most_edges) continue;
                add_exit(edge.at.method ? edge.at : program::CodeLocation{edge.caller, 0},
                         is_dynamic(edge.kind) ? dynamic : Distance{distance + cost_of_descent, Obstacle::none, 0});
            }
        };
        for (const program::CodeLocation maker : graph_.makers(method)) add_exit(maker, dynamic);
        add_edges(graph_.callers(method));
        for (const callgraph::GroupId group : graph_.groups_of(method)) add_edges(graph_.callers(group));
    }

    const callgraph::CallGraph& graph_;
    const program::Program& view_;
    std::set<MethodId> on_paths_;
    std::set<MethodId> done_;
    std::map<MethodId, std::vector<Exit>> exits_;
    std::set<std::pair<float, MethodId>> queue_;
};

}  // namespace

std::vector<MethodDistances> distances_to(const reach::Site& site, const findings::Findings& findings,
                                          const program::Program& view) {
    return BackwardSearch(site, findings, view).run();
}

}  // namespace fika::search
