#include "fika/synthesis/symbolic/endings.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::symbolic {
namespace {

using sequence::SequenceRun;
using sequence::Value;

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

}  // namespace fika::symbolic
