#include "fika/synthesis/symbolic/replay.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::symbolic {
namespace {

using sequence::SequenceRun;
using sequence::Value;

bool has_ended(const SequenceRun& run) { return run.completed() || run.end == SequenceRun::End::threw; }

bool is_as_predicted(const Value& predicted, const Value& seen) {
    if (predicted.kind == Value::Kind::none) return true;
    if (predicted.kind == Value::Kind::object) return seen.kind != Value::Kind::null;
    const bool is_same_type = predicted.type == seen.type || predicted.kind != Value::Kind::primitive;
    return predicted.kind == seen.kind && is_same_type && predicted.bits == seen.bits && predicted.text == seen.text;
}

/// Null if the stack trace has no frame of the project, as when the exception has no trace at all.
const worker::StackFrame* innermost_in_project(const program::Program& program, const worker::Thrown& thrown) {
    const auto frame = std::ranges::find_if(thrown.frames, [&](const worker::StackFrame& each) {
        return program.find_in_project(replaced(each.type, '.', '/')) != nullptr;
    });
    return frame == thrown.frames.end() ? nullptr : &*frame;
}

bool is_at(const worker::StackFrame& frame, const program::Method& method, classfile::Offset offset) {
    return replaced(frame.type, '.', '/') == method.owner->name() && frame.method == method.name() &&
           frame.line == method.line_table().line_at(offset).value_or(0);
}

bool is_thrown_at(const program::Program& program, const worker::Thrown& thrown, program::CodeLocation at) {
    const worker::StackFrame* frame = innermost_in_project(program, thrown);
    return !at.method || frame == nullptr || is_at(*frame, program[at.method], at.offset);
}

/// The first instruction of the line, which is all that a stack trace tells.
program::CodeLocation place_of(const program::Program& program, const worker::Thrown& thrown) {
    const worker::StackFrame* frame = innermost_in_project(program, thrown);
    if (frame == nullptr) return {};
    for (const program::Method& method : program.find_in_project(replaced(frame->type, '.', '/'))->methods()) {
        if (method.name() != frame->method) continue;
        for (const classfile::Instruction& each : method.code().instructions()) {
            if (is_at(*frame, method, each.offset)) return {method.id, each.offset};
        }
    }
    return {};
}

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

std::string difference(const program::Program& program, const PathReport& path, const SequenceRun& run) {
    if (!run.side_effect.empty()) return "its test " + run.side_effect;
    if (run.end == SequenceRun::End::abandoned) return "the run was interrupted before its replay";
    if (!has_ended(run)) return "on the JVM, " + run.problem;
    if (run.completed()) {
        if (path.end == PathReport::End::throws) return "on the JVM, it returns";
        return is_as_predicted(path.result, run.values.back()) ? "" : "on the JVM, it returns another value";
    }
    const worker::Thrown& thrown = run.failure.at(0);
    if (run.statements_run() + 1 < path.witness.size()) return "on the JVM, making its inputs throws " + thrown.type;
    if (replaced(thrown.type, '.', '/') != path.exception) return "on the JVM, it throws " + thrown.type;
    return is_thrown_at(program, thrown, path.thrown_at) ? "" : "on the JVM, it throws at another place";
}

bool take_ending(PathReport& path, const SequenceRun& run, const program::Program& program) {
    if (run.end == SequenceRun::End::threw) {
        const worker::Thrown& thrown = run.failure.at(0);
        // The place at which these errors are thrown depends on the JVM's options.
        if (thrown.type == "java.lang.OutOfMemoryError" || thrown.type == "java.lang.StackOverflowError") return false;
        path.end = PathReport::End::throws;
        path.exception = replaced(thrown.type, '.', '/');
        path.error = thrown.type == "java.lang.AssertionError" ? Error::failed_assert : Error::uncaught_exception;
        path.thrown_at = place_of(program, thrown);
    }
    return difference(program, path, run).empty();
}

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
