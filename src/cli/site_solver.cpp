#include "site_solver.hpp"

#include <algorithm>

#include "fika/synthesis/sequence/statements.hpp"
#include "fika/synthesis/sequence/types.hpp"
#include "fika/synthesis/symbolic/refutation.hpp"

namespace fika::cli {
namespace {

using symbolic::Goal;

/// The first may not do on the JVM what it did in the executor.
constexpr unsigned candidates_wanted = 3;

Goal goal_of(const search::Problem& problem) {
    Goal goal{.mode = Goal::Mode::require, .paths_wanted = candidates_wanted};
    for (const program::CodeLocation at : problem.site.locations()) goal.waypoints.push_back({at, 0});
    unsigned calls_left = problem.path.size();
    for (const reach::Step& step : problem.path) {
        if (--calls_left > 0) goal.waypoints.push_back({step.at, calls_left});
        // A lambda or callback runs later than the instruction that stands for it.
        const bool is_call = step.kind == callgraph::EdgeKind::direct || step.kind == callgraph::EdgeKind::dispatch;
        if (!is_call || step.at.method != step.method) goal.mode = Goal::Mode::arrive;
    }
    // A method reference still has to be invoked.
    if (problem.site.deferred) goal.mode = Goal::Mode::pass;
    return goal;
}

/// The objects that the nearest miss gave to the entry point come first.
std::vector<sequence::Sequence> objects_for(const search::Problem& problem, const program::Program& program,
                                            std::string_view type) {
    const program::Method& entry = program[problem.path.front().method];
    const sequence::Sequence& nearest = problem.nearest;
    std::vector<sequence::Sequence> objects;
    for (sequence::Variable at = nearest.size(); at-- > 0 && objects.empty();) {
        if (nearest[at].member.name != entry.name() || nearest[at].member.descriptor != entry.descriptor()) continue;
        for (const sequence::Variable input : nearest[at].inputs) {
            if (nearest[input].is_constant() || !sequence::Types(program).is_subtype(nearest[input].type, type))
                continue;
            objects.emplace_back(nearest.prefix(at)).add(sequence::cast(nearest[input].type, input));
        }
    }
    for (sequence::Sequence& each : problem.objects(type)) objects.push_back(std::move(each));
    return objects;
}

}  // namespace

search::Solver SiteSolver::solver() {
    try {
        symbolic::require_solver();
    } catch (const InputError& error) {
        context_.diagnostics.add("no-solver", error.location(),
                                 error.cause() + ", so guards are left to search. " + error.remedy());
        return {};
    }
    return [this](const search::Problem& problem) { return solve(problem); };
}

sequence::SequenceRun SiteSolver::run(const sequence::Sequence& code, process::Clock::time_point end) {
    const std::scoped_lock lock(mutex_);
    if (!worker_) {
        worker_.emplace(
            environment_.emplace(jvm_.runtime, jvm_.class_path, worker::Instrumented(), worker::SideEffects::refused));
    }
    return run_sequence(*worker_, code, symbolic::options_for_trips(end));
}

search::Solution SiteSolver::solve(const search::Problem& problem) {
    symbolic::Query query{
        .method = &program_[problem.path.front().method], .goal = goal_of(problem), .end = problem.end};
    query.bounds.idle = 400 * (problem.attempt + 1);
    query.bounds.steps = 200'000;
    query.pool = [&](std::string_view type) { return objects_for(problem, program_, type); };
    query.jvm = [&](const sequence::Sequence& code) { return run(code, problem.end); };
    const symbolic::Exploration found = symbolic::explore(program_, query);

    search::Solution solution;
    for (const symbolic::PathReport& path : found.paths) {
        if (path.reaches_goal && !path.witness.empty()) solution.candidates.push_back(path.witness);
    }
    if (!solution.candidates.empty()) return solution;
    solution.worth_more_time = symbolic::Clock::now() >= problem.end;
    solution.infeasible =
        problem.attempt == 0 && symbolic::is_infeasible(program_, problem.site.locations(), problem.end);
    if (solution.infeasible) solution.reason = "no input satisfies the conditions on the way to it";
    return solution;
}

}  // namespace fika::cli
