#include "fika/symbolic/replay.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/base/strings.hpp"
#include "fika/sequence/statements.hpp"
#include "linker.hpp"

namespace fika::symbolic {
namespace {

using jvm::SequenceRun;
using sequence::Value;

bool is_as_predicted(const Value& predicted, const Value& seen) {
    if (predicted.kind == Value::Kind::none) return true;
    if (predicted.kind == Value::Kind::object) return seen.kind != Value::Kind::null;
    const bool is_same_type = predicted.type == seen.type || predicted.kind != Value::Kind::primitive;
    return predicted.kind == seen.kind && is_same_type && predicted.bits == seen.bits && predicted.text == seen.text;
}

/// By the innermost frame of the project. An exception may have no stack trace.
bool is_thrown_at(const program::Program& program, const jvm::Thrown& thrown, program::CodeLocation at) {
    const auto frame = std::ranges::find_if(thrown.frames, [&](const jvm::StackFrame& each) {
        return program.find_in_project(replaced(each.type, '.', '/')) != nullptr;
    });
    if (!at.method || frame == thrown.frames.end()) return true;
    const program::Method& method = program[at.method];
    return replaced(frame->type, '.', '/') == method.owner->name() && frame->method == method.name() &&
           frame->line == method.line_table().line_at(at.offset).value_or(0);
}

/// Whether the run entered the stretch of a line that holds the instruction.
bool has_passed(const SequenceRun& run, program::CodeLocation at, const jvm::Instrumented& probes) {
    std::optional<classfile::Offset> start;
    for (const jvm::Probe& probe : probes.probes) {
        if (probe.at.method == at.method && probe.at.offset <= at.offset)
            start = std::max(start.value_or(0), probe.at.offset);
    }
    return std::ranges::any_of(run.trace.hits, [&](const jvm::Trace::Hit& hit) {
        return probes.probes[hit.probe].at.method == at.method && probes.probes[hit.probe].at.offset == start;
    });
}

struct Judge {
    const program::Program& program;
    const std::optional<Goal>& goal;
    const jvm::Instrumented& probes;

    /// Empty if there is none.
    [[nodiscard]] std::string difference(const PathReport& path, const SequenceRun& run) const {
        if (!run.side_effect.empty()) return "its test " + run.side_effect;
        if (run.end == SequenceRun::End::abandoned) return "the run was interrupted before its replay";
        if (!run.completed() && run.end != SequenceRun::End::threw) return "on the JVM, " + run.problem;
        if (run.completed()) {
            if (path.end == PathReport::End::throws) return "on the JVM, it returns";
            if (!is_as_predicted(path.result, run.values.back())) return "on the JVM, it returns another value";
        } else {
            const jvm::Thrown& thrown = run.failure.at(0);
            if (run.statements_run() + 1 < path.witness.size())
                return "on the JVM, making its inputs throws " + thrown.type;
            if (replaced(thrown.type, '.', '/') != path.exception) return "on the JVM, it throws " + thrown.type;
            if (!is_thrown_at(program, thrown, path.thrown_at)) return "on the JVM, it throws at another place";
        }
        const auto is_passed = [&](const Goal::Waypoint& each) {
            return each.calls_left == 0 && has_passed(run, each.at, probes);
        };
        return path.reaches_goal && std::ranges::none_of(goal->waypoints, is_passed) ? "on the JVM, it misses the site"
                                                                                     : "";
    }
};

}  // namespace

jvm::ProbePlan probes_for(const std::optional<Goal>& goal) {
    jvm::ProbePlan plan{.lines = goal.has_value(), .guards = true};
    if (!goal) return plan;
    plan.within = [waypoints = goal->waypoints](const program::Method& method) {
        return std::ranges::any_of(
            waypoints, [&](const Goal::Waypoint& each) { return each.calls_left == 0 && each.at.method == method.id; });
    };
    return plan;
}

void replay(Exploration& exploration, const program::Program& program, jvm::Worker& worker,
            const std::optional<Goal>& goal, const jvm::Instrumented& probes) {
    std::vector<PathReport*> paths;
    std::vector<sequence::Sequence> witnesses;
    for (PathReport& path : exploration.paths) {
        if (path.end == PathReport::End::exits) path.problem = "its test would end the JVM";
        if (!path.problem.empty()) continue;
        paths.push_back(&path);
        witnesses.push_back(path.witness);
    }
    // Loading classes costs far more than a call, so a witness gets its own only where that could matter.
    const bool uses_statics = std::ranges::any_of(
        exploration.omissions, [](const Omission& each) { return each.gap.kind == Gap::Kind::static_state; });
    const Judge judge{program, goal, probes};
    const std::vector<SequenceRun> runs = run_sequences(worker, witnesses);
    for (std::size_t at = 0; at < paths.size(); ++at) {
        PathReport& path = *paths[at];
        path.problem = judge.difference(path, runs[at]);
        const bool has_ended = runs[at].completed() || runs[at].end == SequenceRun::End::threw;
        if (!path.problem.empty() && has_ended && (uses_statics || path.end == PathReport::End::throws)) {
            path.problem =
                judge.difference(path, run_sequence(worker, path.witness, {.fresh = jvm::Fresh::everything}));
            path.needs_fresh_jvm = path.problem.empty();
        }
        path.is_confirmed = path.problem.empty();
    }
}

}  // namespace fika::symbolic
