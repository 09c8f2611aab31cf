#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/execution/worker/thrown.hpp"

namespace fika::reduce {

enum class Heuristic : std::uint8_t {
    with_lines = 1,     ///< Every frame keeps its line number.
    without_lines = 2,  ///< Only the frames of the test class do.
};

/// Tells the test's frames from others.
struct TestScope {
    std::vector<std::string> classes;  ///< The test class and its superclasses, like `com.foo.BarTest`.
    std::string method;

    /// Classes that are nested in those count too.
    [[nodiscard]] bool holds(const worker::StackFrame& frame) const;
};

/// `com/foo/Bar.java`.
std::string source_path_of(const worker::StackFrame& frame);

/// Decides whether two failures are the same. docs/reduce.md has the rules.
class Oracle {
public:
    /// Whether a class, like `com.foo.Bar$1`, is the project's or one of its tests'.
    using Ownership = std::function<bool(std::string_view)>;

    Oracle(TestScope scope, Heuristic heuristic, Ownership is_own);

    /// From now on, the `@1b6d3586` that `Object.toString` prints is no difference.
    void ignore_identity_hashes() { ignores_hashes_ = true; }

    /// The exceptions, each with its frames down to the test's.
    [[nodiscard]] worker::Failure relevant_part(const worker::Failure& failure) const;
    [[nodiscard]] bool same(const worker::Failure& one, const worker::Failure& other) const;

    /// For a failure that comes from another JDK, compiler or test runner, and may be cut short: only the project's
    /// frames count, as far as `reported` gives them.
    [[nodiscard]] bool resembles(const worker::Failure& reported, const worker::Failure& seen) const;

    [[nodiscard]] bool has_test_frame(const worker::Failure& failure) const;
    [[nodiscard]] const TestScope& scope() const { return scope_; }
    [[nodiscard]] Heuristic heuristic() const { return heuristic_; }

private:
    [[nodiscard]] std::size_t depth_of_test(const std::vector<worker::StackFrame>& frames) const;
    [[nodiscard]] std::string message_of(const worker::Thrown& thrown) const;
    [[nodiscard]] bool line_matters(const worker::StackFrame& frame) const;
    [[nodiscard]] bool resembles(const worker::Thrown& reported, const worker::Thrown& seen) const;

    TestScope scope_;
    Heuristic heuristic_;
    Ownership is_own_;
    bool ignores_hashes_ = false;
};

}  // namespace fika::reduce
