#include "fika/features/reduce/oracle.hpp"

#include <algorithm>
#include <tuple>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "replace_all.hpp"

namespace fika::reduce {
namespace {

using worker::Failure;
using worker::StackFrame;
using worker::Thrown;

std::string_view top_level_of(std::string_view type) { return type.substr(0, type.find('$')); }

/// The JVM swaps these frames for others once a reflective call has been made often enough.
bool is_reflection(const StackFrame& frame) {
    return frame.type.starts_with("jdk.internal.reflect.") || frame.type.starts_with("sun.reflect.") ||
           contains(frame.type, "$$Lambda");
}

/// Where in a cycle the stack runs out is chance, so the cycle's frames stand for the trace.
std::vector<StackFrame> cycle_of(const std::vector<StackFrame>& frames) {
    constexpr std::ptrdiff_t repeats = 3;
    std::vector<StackFrame> cycle;
    for (const StackFrame& frame : frames) {
        if (std::ranges::count(cycle, frame) == 0 && std::ranges::count(frames, frame) >= repeats) {
            cycle.push_back(frame);
        }
    }
    std::ranges::sort(cycle, {},
                      [](const StackFrame& frame) { return std::tie(frame.type, frame.method, frame.line); });
    return cycle;
}

std::string without_identity_hashes(std::string_view message) {
    constexpr std::size_t fewest_digits = 4;
    constexpr std::size_t most_digits = 8;
    std::string text;
    for (std::size_t at = message.find('@'); at != std::string_view::npos; at = message.find('@')) {
        text += message.substr(0, at + 1);
        message.remove_prefix(at + 1);
        const std::size_t digits = std::min(message.find_first_not_of("0123456789abcdef"), message.size());
        const bool word_ends = digits == message.size() || !is_letter_or_digit(message[digits]);
        if (word_ends && digits >= fewest_digits && digits <= most_digits) message.remove_prefix(digits);
    }
    return text += message;
}

/// Editors, consoles and Defects4J differ in the blanks around a message's lines.
std::string without_layout(std::string message) {
    message = replace_all(std::move(message), no_break_space, " ");
    std::string text;
    for (const std::string_view line : split(message, '\n')) text += trim(line);
    return text;
}

}  // namespace

bool TestScope::holds(const StackFrame& frame) const {
    return std::ranges::any_of(classes,
                               [&](const std::string& type) { return top_level_of(type) == top_level_of(frame.type); });
}

std::string source_path_of(const StackFrame& frame) {
    const std::string package = replaced(before_last(frame.type, '.'), '.', '/');
    return package.empty() ? frame.file : package + '/' + frame.file;
}

Oracle::Oracle(TestScope scope, Heuristic heuristic, Ownership is_own)
    : scope_(std::move(scope)), heuristic_(heuristic), is_own_(std::move(is_own)) {}

std::size_t Oracle::depth_of_test(const std::vector<StackFrame>& frames) const {
    const auto down_to = [&](const auto& is_wanted) {
        return static_cast<std::size_t>(frames.rend() - std::find_if(frames.rbegin(), frames.rend(), is_wanted));
    };
    // Set-up methods and other threads have no frame of the test's method, and a framework's own verdict has none.
    std::size_t depth =
        down_to([&](const StackFrame& frame) { return frame.method == scope_.method && scope_.holds(frame); });
    if (depth == 0) depth = down_to([&](const StackFrame& frame) { return scope_.holds(frame); });
    if (depth == 0) depth = down_to([&](const StackFrame& frame) { return is_own_(frame.type); });
    return depth;
}

Failure Oracle::relevant_part(const Failure& failure) const {
    Failure part = failure;
    for (Thrown& thrown : part) {
        std::erase_if(thrown.frames, is_reflection);
        if (thrown.type == "java.lang.StackOverflowError") {
            thrown.frames = cycle_of(thrown.frames);
        } else {
            thrown.frames.resize(depth_of_test(thrown.frames));
        }
    }
    return part;
}

std::string Oracle::message_of(const Thrown& thrown) const {
    std::string message = thrown.message.value_or("");
    // The JVM names class loaders, as in `(A and B are in unnamed module of loader 'app')`, and each trial has its own.
    constexpr std::string_view clause = " module of loader ";
    for (std::size_t loader = message.find(clause); loader != std::string::npos; loader = message.find(clause)) {
        const std::size_t start = std::min(message.rfind(" (", loader), loader);
        message.erase(start, std::min(message.find(')', loader), message.size()) + 1 - start);
    }
    return ignores_hashes_ ? without_identity_hashes(message) : message;
}

bool Oracle::line_matters(const StackFrame& frame) const {
    return heuristic_ == Heuristic::with_lines || scope_.holds(frame);
}

bool Oracle::same(const Failure& one, const Failure& other) const {
    const auto same_frame = [&](const StackFrame& a, const StackFrame& b) {
        return a.type == b.type && a.method == b.method && a.file == b.file && (a.line == b.line || !line_matters(a));
    };
    return std::ranges::equal(relevant_part(one), relevant_part(other), [&](const Thrown& a, const Thrown& b) {
        return a.type == b.type && a.message.has_value() == b.message.has_value() && message_of(a) == message_of(b) &&
               std::ranges::equal(a.frames, b.frames, same_frame);
    });
}

bool Oracle::resembles(const Thrown& reported, const Thrown& seen) const {
    // Ant, which Defects4J runs, reports every AssertionError as this class.
    const bool is_wrapped = reported.type == "junit.framework.AssertionFailedError" && seen.is_assertion;
    // Since Java 14 the JVM writes a message, whose wording depends on the debug information.
    const auto is_by_jvm = [](const Thrown& thrown) {
        return thrown.type == "java.lang.NullPointerException" &&
               (!thrown.message || thrown.message->starts_with("Cannot "));
    };
    const auto wording = [&](const Thrown& thrown) {
        return without_layout(without_identity_hashes(message_of(thrown)));
    };
    if (reported.type != seen.type && !is_wrapped) return false;
    if (wording(reported) != wording(seen) && !(is_by_jvm(reported) && is_by_jvm(seen))) return false;

    const auto own_frames = [&](std::vector<StackFrame> frames) {
        // Accessors depend on the target release.
        std::erase_if(frames, [&](const StackFrame& frame) {
            return !is_own_(frame.type) || frame.method.starts_with("access$");
        });
        return frames;
    };
    const auto fits = [&](const StackFrame& a, const StackFrame& b) {
        const bool are_lambdas = a.method.starts_with("lambda$") && b.method.starts_with("lambda$");
        return a.type == b.type && (a.method == b.method || are_lambdas) &&
               (a.line == b.line || a.line == 0 || b.line == 0 || !line_matters(a));
    };
    const std::vector<StackFrame> given = own_frames(reported.frames);
    const std::vector<StackFrame> whole = own_frames(seen.frames);
    return given.size() <= whole.size() && std::equal(given.begin(), given.end(), whole.begin(), fits);
}

bool Oracle::resembles(const Failure& reported, const Failure& seen) const {
    const Failure given = relevant_part(reported);
    const Failure whole = relevant_part(seen);
    return given.size() <= whole.size() &&
           std::equal(given.begin(), given.end(), whole.begin(),
                      [&](const Thrown& a, const Thrown& b) { return resembles(a, b); });
}

bool Oracle::has_test_frame(const Failure& failure) const {
    return std::ranges::any_of(failure, [&](const Thrown& thrown) {
        return std::ranges::any_of(thrown.frames, [&](const StackFrame& frame) { return scope_.holds(frame); });
    });
}

}  // namespace fika::reduce
