#pragma once

#include <array>

#include "fika/features/generate/generate.hpp"

namespace fika::generate {

struct DifferentialOptions {
    /// Top-level classes of the project, in order. Each stands for those inside it too.
    std::vector<const program::Class*> classes;
    unsigned runs = 10;
    /// Another version of the project or its dependencies, to compare with.
    std::optional<worker::ClassPath> against;
    std::function<void(std::string)> on_progress;
};

/// Why a sequence that added coverage did not become a test. docs/differential.md explains each.
enum class Rejection : std::uint8_t { not_repeatable, unstable, nothing_to_assert, not_passing, out_of_time };

struct Tally {
    std::size_t covered = 0;
    std::size_t total = 0;
};

/// The tests of one class.
struct SuiteFile {
    const program::Class* subject = nullptr;
    std::string path;
    std::string text;
    std::size_t tests = 0;
    std::size_t assertions = 0;
};

/// How a statement ended.
struct Behaviour {
    enum class Kind : std::uint8_t { returns, throws, fails };

    Kind kind = Kind::returns;
    sequence::Value value;
    std::string text;  ///< The class of what it throws, or for people how it fails.

    bool operator==(const Behaviour&) const = default;
};

/// A place at which a test no longer holds.
struct Difference {
    std::string test;  ///< `com.foo.BarDifferentialTest#method`.
    std::string path;
    sequence::Member call;     ///< The call that it shows at, or after.
    sequence::Member reading;  ///< If it is in the state that the call left: the getter or field.
    Behaviour before;
    Behaviour after;
};

struct Suite {
    std::vector<SuiteFile> files;  ///< Sorted by path.
    /// Of the chosen classes, outside class initialisers.
    Tally lines;
    Tally branches;
    std::size_t unstable_values = 0;  ///< Not asserted, because they differed between runs.
    std::array<std::size_t, static_cast<std::size_t>(Rejection::out_of_time) + 1> rejected{};
    std::optional<Plan> plan;
    std::vector<Difference> differences;  ///< By test, and in the order of its statements.
    Stop stop = Stop::nothing_left;
    std::size_t runs = 0;
};

/// Writes tests that assert what the classes do now. Of `options`, it takes all but the sites and the solver.
Suite generate_differential(const search::Subject& subject, const Options& options,
                            const DifferentialOptions& differential);

/// The top-level classes that a name like `com.foo.Bar` or `com.foo.*` matches. An empty pattern matches all.
std::vector<const program::Class*> classes_matching(const program::Program& program, std::string_view pattern);

/// The classes that job `index` of `count` works on.
std::vector<const program::Class*> shard_of(const std::vector<const program::Class*>& classes, unsigned index,
                                            unsigned count);

}  // namespace fika::generate
