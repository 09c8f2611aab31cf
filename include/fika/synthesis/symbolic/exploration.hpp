#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "fika/model/program/program.hpp"
#include "fika/synthesis/construction/makers.hpp"
#include "fika/synthesis/sequence/run.hpp"
#include "fika/synthesis/symbolic/bounds.hpp"

namespace fika::symbolic {

using Clock = std::chrono::steady_clock;

/// Which waiting path runs next.
enum class Order : std::uint8_t {
    coverage,  ///< One that goes where the fewest have gone. With a goal, the nearest such.
    depth_first,
    breadth_first,
};

/// An instruction to get to.
struct Goal {
    struct Waypoint {
        program::CodeLocation at;
        unsigned calls_left = 0;  ///< 0 for the instruction itself, 1 for a call of its method, and so on.
    };

    enum class Mode : std::uint8_t {
        pass,     ///< Paths go on to their ends.
        arrive,   ///< Paths end at the goal.
        require,  ///< They also end where no waypoint lies ahead.
        /// As `require`, for a method that may run at any time: while its object or class is half made, or with
        /// assertions off. Nothing that a field holds is then taken for granted.
        refute,
    };

    std::vector<Waypoint> waypoints;
    Mode mode = Mode::pass;
    unsigned paths_wanted = 1;
};

struct Query {
    const program::Method* method = nullptr;
    /// By parameter: code whose last statement yields its value. One that is empty or missing is symbolic.
    std::vector<sequence::Sequence> arguments;
    Order order = Order::coverage;
    bool stops_at_first_error = false;
    std::optional<Goal> goal;
    Bounds bounds;
    Clock::time_point end = Clock::time_point::max();
    /// Known ways to make an object of the type with this descriptor. Their numbers become inputs.
    std::function<std::vector<sequence::Sequence>(std::string_view type)> pool;
    /// Runs the library code that cannot be executed here. Without it, such code ends a path.
    std::function<sequence::SequenceRun(const sequence::Sequence&)> jvm;
    /// The catalogue for the same program, if the caller has one and no other thread uses it. It is costly to make.
    construction::Makers* makers = nullptr;
};

enum class Error : std::uint8_t {
    null_dereference,
    bad_index,
    division_by_zero,
    bad_cast,
    negative_size,
    failed_assert,
    uncaught_exception,
};

/// One way through the method, and a test that takes it.
struct PathReport {
    enum class End : std::uint8_t { returns, throws, exits, arrives };

    struct Input {
        std::string name;
        std::string value;  ///< Much as Java would write it.
    };

    End end = End::returns;
    sequence::Value result;  ///< Of kind `none` where it is not known.
    std::string exception;   ///< `java/lang/Error`.
    Error error = Error::uncaught_exception;
    program::CodeLocation thrown_at;  ///< The innermost place in the project, if there is one.
    bool reaches_goal = false;

    std::vector<std::string> conditions;  ///< Java expressions that all hold.
    std::vector<std::uint32_t> branches;  ///< Those of the method itself that it takes.
    std::string approximation;            ///< The first reason why the JVM may do otherwise. Empty if it is exact.

    sequence::Sequence witness;  ///< Its last statement calls the method. Empty if it cannot be built.
    std::vector<Input> inputs;

    bool is_confirmed = false;  ///< Set by `replay`.
    std::string problem;        ///< Why it is not, or why it gets no test all the same.
    std::string test;           ///< The name of its test method.

    [[nodiscard]] bool is_finding() const { return is_confirmed && end == End::throws; }
};

/// A gap, and how often it was met at one place.
struct Omission {
    Gap gap;
    program::CodeLocation at;
    std::size_t count = 0;
};

struct Exploration {
    const program::Method* method = nullptr;
    std::vector<PathReport> paths;
    std::size_t path_count = 0;  ///< With those that are not reported.
    std::size_t branch_count = 0;
    std::size_t queries = 0;  ///< That went to Z3.
    std::vector<Omission> omissions;
    std::vector<program::CodeLocation> executed;  ///< Sorted.

    /// Every input takes one of the paths that were counted.
    [[nodiscard]] bool is_complete() const { return omissions.empty(); }
};

/// Executes the method, which must be the project's and have code, for all inputs that a test in its package can make.
/// No path is confirmed yet. Throws InputError if Z3 is not installed.
Exploration explore(const program::Program& program, const Query& query);

/// For `Query::jvm`, in an exploration that has to stop at `end`.
sequence::SequenceOptions options_for_external_calls(Clock::time_point end);

/// Throws InputError unless Z3 is installed.
void require_solver();

/// `Entry` for `Ljava/util/Map$Entry;`, and `int[]` for `[I`.
std::string simple_name(std::string_view descriptor);

}  // namespace fika::symbolic
