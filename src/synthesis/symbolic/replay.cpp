#include "fika/synthesis/symbolic/replay.hpp"

#include <algorithm>

#include "fika/synthesis/symbolic/endings.hpp"

namespace fika::symbolic {
namespace {

using sequence::SequenceRun;

/// Whether the run entered the stretch of a line that holds the instruction.
bool has_passed(const SequenceRun& run, program::CodeLocation at, const worker::Instrumented& probes) {
    std::optional<classfile::Offset> start;
    for (const worker::Probe& probe : probes.probes) {
        if (probe.at.method == at.method && probe.at.offset <= at.offset)
            start = std::max(start.value_or(0), probe.at.offset);
    }
    return std::ranges::any_of(run.trace.hits, [&](const worker::Trace::Hit& hit) {
        return probes.probes[hit.probe].at.method == at.method && probes.probes[hit.probe].at.offset == start;
    });
}

}  // namespace

std::vector<SequenceRun> run_witnesses(worker::Worker& worker, std::span<PathReport* const> paths) {
    std::vector<sequence::Sequence> witnesses;
    for (const PathReport* path : paths) witnesses.push_back(path->witness);
    return run_sequences(worker, witnesses);
}

worker::ProbePlan probes_for(const std::optional<Goal>& goal) {
    worker::ProbePlan plan{.lines = goal.has_value(), .guards = true};
    if (!goal) return plan;
    plan.within = [waypoints = goal->waypoints](const program::Method& method) {
        return std::ranges::any_of(
            waypoints, [&](const Goal::Waypoint& each) { return each.calls_left == 0 && each.at.method == method.id; });
    };
    return plan;
}

void replay(Exploration& exploration, const program::Program& program, worker::Worker& worker,
            const std::optional<Goal>& goal, const worker::Instrumented& probes) {
    std::vector<PathReport*> paths;
    for (PathReport& path : exploration.paths) {
        if (path.end == PathReport::End::exits) path.problem = "its test would end the JVM";
        if (path.problem.empty()) paths.push_back(&path);
    }
    const auto problem_of = [&](const PathReport& path, const SequenceRun& run) -> std::string {
        if (std::string found = difference(program, path, run); !found.empty() || !path.reaches_goal) return found;
        const auto is_passed = [&](const Goal::Waypoint& each) {
            return each.calls_left == 0 && has_passed(run, each.at, probes);
        };
        return std::ranges::any_of(goal->waypoints, is_passed) ? "" : "on the JVM, it misses the site";
    };
    const std::vector<SequenceRun> runs = run_witnesses(worker, paths);
    std::size_t surprises = 0;
    for (std::size_t at = 0; at < paths.size(); ++at) {
        PathReport& path = *paths[at];
        path.problem = problem_of(path, runs[at]);
        // A path assumes new static state. Loading classes is slow, so only a witness that failed gets new ones.
        if (!path.problem.empty() && has_ended(runs[at]) && runs[at].side_effect.empty()) {
            path.problem = problem_of(path, run_sequence(worker, path.witness, {.fresh = worker::Fresh::everything}));
            if (!path.problem.empty() && path.approximation.empty()) ++surprises;
        }
        path.is_confirmed = path.problem.empty();
    }
    // What the executor got wrong may hide other paths too.
    if (surprises > 0) {
        exploration.omissions.push_back({{Gap::Kind::approximation, "the JVM did not do as predicted"}, {}, surprises});
    }
}

}  // namespace fika::symbolic
