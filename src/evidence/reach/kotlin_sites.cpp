#include "kotlin_sites.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "fika/model/callgraph/compiler_made.hpp"
#include "inlined_copies.hpp"
#include "kotlin_calls.hpp"
#include "kotlin_entries.hpp"

namespace fika::reach {
namespace {

using coverage::Verdict;

/// The methods of the source that hold the code of `method`. An object of an inline function that needs no change is
/// made by each caller of the function.
void add_holders(const callgraph::CallGraph& graph, program::MethodId method, std::set<program::MethodId>& seen,
                 std::vector<program::MethodId>& holders) {
    if (!seen.insert(method).second) return;
    const program::Class& type = *graph.program()[method].owner;
    if (!source::is_regenerated(type)) return holders.push_back(method);
    for (const program::Method& initialiser : type.methods()) {
        if (!initialiser.name().starts_with('<')) continue;
        for (const callgraph::Edge& edge : graph.callers(initialiser.id))
            add_holders(graph, edge.caller, seen, holders);
    }
}

/// Those of the first caller stay in front.
void order_copies(Site& site) {
    const SiteCopy first = site.copies.front();
    std::ranges::sort(site.copies, {}, [&](const SiteCopy& copy) {
        return std::tuple(copy.caller != first.caller, copy != first, copy);
    });
    site.copies.erase(std::unique(site.copies.begin(), site.copies.end()), site.copies.end());
}

/// Like a lambda's body, the code of a regenerated class belongs to the method that makes it.
void move_to_holders(Site& site, const callgraph::CallGraph& graph, const program::Method& holder) {
    const std::vector<program::CodeLocation> locations = site.locations();
    const auto shown = graph.holders(holder.id);
    std::vector<program::MethodId> callers{shown.empty() ? holder.id : shown.front()};
    std::set<program::MethodId> seen;
    add_holders(graph, site.at().method, seen, callers);
    site.copies.clear();
    for (const program::MethodId caller : callers) {
        for (const program::CodeLocation at : locations) site.copies.push_back({caller, at});
    }
}

/// A default argument belongs to its function. The callers that leave it out keep their paths.
void add_function_of_defaults(Site& site, const program::Program& program) {
    const SiteCopy first = site.copies.front();
    if (const program::Method* function = entry_point_behind_defaults(program, program[first.caller]))
        site.copies.insert(site.copies.begin(), {function->id, first.at});
}

/// Leaves each site at the line where its own class has it, which is where it stays unless it joins another.
std::vector<Occurrence> place_sites(const callgraph::CallGraph& graph, const ThirdPartyRules& rules,
                                    const std::vector<Site>& sites) {
    const program::Program& program = graph.program();
    source::InlinedCode code(program, *program[sites.front().at().method].owner);
    std::vector<Occurrence> placed;
    for (const Site& site : sites) {
        const program::Method& method = program[site.at().method];
        const source::InlinedCode::Origin origin = code.origin_of(method, site.at().offset);
        if (!rules.with_added_calls && is_added_by_kotlin(program, site, origin, sites)) continue;
        Occurrence& one = placed.emplace_back(Occurrence::of(code, method, site.at().offset, site.target));
        one.site = site;
        one.site.line = one.call_line;
        if (const program::Method& holder = code.holder_of(method); &holder != &method && holder.id)
            move_to_holders(one.site, graph, holder);
        add_function_of_defaults(one.site, program);
    }
    return placed;
}

coverage::Judgement either(const coverage::Judgement& one, const coverage::Judgement& other) {
    return rank_of(other) > rank_of(one) ? other : one;
}

/// Empties `copy`. One in a test class has no instruction of the project, and gives only its verdict.
void join(Site& site, Site& copy) {
    site.coverage = either(site.coverage, copy.coverage);
    site.copies.insert(site.copies.end(), copy.copies.begin(), copy.copies.end());
    copy.copies.clear();
}

using Run = std::vector<Occurrence*>;

/// The occurrences of one target on one line of the source.
struct SameLine {
    Run originals;
    /// A run for each place at which the function was inlined.
    std::vector<Run> copies;
};

/// Several calls on a line are told apart by their order. The compiler drops those that a constant argument rules out.
bool can_pair(const Run& originals, const Run& copies) {
    if (originals.size() == 1) return true;
    const program::Method* method = originals.front()->method;
    // Without its markers, nothing says where one expansion ends and the next begins.
    const bool is_one_expansion = copies.front()->function || source::is_regenerated(*copies.front()->method->owner);
    return is_one_expansion && copies.size() == originals.size() &&
           std::ranges::all_of(originals, [&](const Occurrence* one) { return one->method == method; });
}

void join_copies(const Run& originals, const Run& copies) {
    const bool paired = can_pair(originals, copies);
    for (std::size_t at = 0; at < copies.size(); ++at) {
        Site& copy = copies[at]->site;
        if (paired) {
            join(originals[at % originals.size()]->site, copy);
        } else if (copy.coverage.verdict != Verdict::uncovered) {
            for (Occurrence* one : originals)
                one->site.coverage = either(one->site.coverage, {Verdict::unknown, "ambiguous-copy"});
        }
    }
}

/// An inline function that runs its lambda in two places has two copies of it, and no original.
void join_lambda_copies(const Run& originals) {
    std::map<std::pair<const program::Class*, std::string_view>, std::vector<Run>> by_lambda;
    for (Occurrence* one : originals) {
        if (!one->lambda) continue;
        std::vector<Run>& runs = by_lambda[{one->method->owner, one->lambda->name}];
        const Occurrence* last = runs.empty() ? nullptr : runs.back().back();
        if (last == nullptr || last->method != one->method || last->lambda->start != one->lambda->start)
            runs.emplace_back();
        runs.back().push_back(one);
    }
    for (const auto& [lambda, runs] : by_lambda) {
        for (std::size_t copy = 1; copy < runs.size(); ++copy) {
            for (std::size_t at = 0; runs[copy].size() == runs[0].size() && at < runs[0].size(); ++at)
                join(runs[0][at]->site, runs[copy][at]->site);
        }
    }
}

bool in_one_expansion(const Occurrence& one, const Occurrence& other) {
    const auto start = [](const Occurrence& of) { return of.function ? of.function->start : 0; };
    return one.method == other.method && start(one) == start(other);
}

void join_all(std::vector<std::vector<Occurrence>>& occurrences) {
    std::map<Occurrence::Key, SameLine> lines;
    for (std::vector<Occurrence>& of_class : occurrences) {
        std::ranges::stable_sort(of_class, {}, [](const Occurrence& one) { return std::pair(one.method, one.offset); });
        for (Occurrence& one : of_class) {
            if (!one.origin.place.line) continue;
            SameLine& line = lines[one.key()];
            if (one.origin.is_copy && (line.copies.empty() || !in_one_expansion(*line.copies.back().back(), one)))
                line.copies.emplace_back();
            (one.origin.is_copy ? line.copies.back() : line.originals).push_back(&one);
        }
    }
    for (const auto& [key, line] : lines) {
        if (line.originals.empty()) continue;
        for (const Run& copies : line.copies) join_copies(line.originals, copies);
        join_lambda_copies(line.originals);
    }
}

/// Moves out the sites of each Kotlin class, and leaves them with no copies.
std::vector<std::vector<Site>> take_kotlin_sites(const program::Program& program, Sites& sites) {
    std::vector<std::vector<Site>> by_class;
    const program::Class* type = nullptr;
    bool is_kotlin = false;
    for (Site& site : sites) {
        if (const program::Class* owner = program[site.at().method].owner; std::exchange(type, owner) != owner) {
            is_kotlin = callgraph::is_kotlin(type->file());
            if (is_kotlin) by_class.emplace_back();
        }
        if (is_kotlin) by_class.back().push_back(std::exchange(site, {}));
    }
    return by_class;
}

}  // namespace

void restore_kotlin_sites(Sites& sites, const callgraph::CallGraph& graph, const ThirdPartyRules& rules,
                          const coverage::Coverage& coverage, const Context& context) {
    const program::Program& program = graph.program();
    const std::vector<std::vector<Site>> by_class = take_kotlin_sites(program, sites);
    if (by_class.empty()) return;
    auto occurrences =
        context.workers.map(by_class.size(), [&](std::size_t at) { return place_sites(graph, rules, by_class[at]); });
    for (std::vector<Occurrence>& copies : find_copies_in_tests(program, occurrences, coverage, context))
        occurrences.push_back(std::move(copies));
    join_all(occurrences);

    std::vector<Site> all(std::make_move_iterator(sites.begin()), std::make_move_iterator(sites.end()));
    for (std::vector<Occurrence>& of_class : occurrences) {
        for (Occurrence& one : of_class) {
            if (!one.site.copies.empty()) order_copies(all.emplace_back(std::move(one.site)));
        }
    }
    std::erase_if(all, [](const Site& site) { return site.copies.empty(); });
    std::ranges::stable_sort(all, {}, [](const Site& site) { return std::tuple(site.caller(), site.line, site.at()); });
    sites = {};
    for (Site& site : all) sites.add(std::move(site));
}

}  // namespace fika::reach
