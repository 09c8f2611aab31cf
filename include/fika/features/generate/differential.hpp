#pragma once

#include <array>

#include "fika/features/generate/generate.hpp"

namespace fika::generate {

/// Another version of the project or of a dependency, to compare with.
struct Version {
    std::string name;  ///< As the user gave it.
    program::ProgramInputs inputs;
};

struct DifferentialOptions {
    /// Patterns like `com.foo.Bar` or `com.foo.*`, for top-level classes and those inside them. None means all.
    std::vector<std::string> classes;
    unsigned runs = 10;
    std::vector<Version> against;
};

/// Why a sequence that added coverage did not become a test. docs/differential.md explains each.
enum class Rejection : std::uint8_t { not_repeatable, unstable, nothing_to_assert, not_passing, out_of_time };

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
    program::ModuleId module;
    std::string test;  ///< `com.foo.BarDifferentialTest#method`.
    std::string path;
    sequence::Member call;     ///< The call that it shows at, or after.
    sequence::Member reading;  ///< If it is in the state that the call left: the getter or field.
    Behaviour before;
    Behaviour after;
};

struct Suite {
    std::vector<const program::Class*> classes;  ///< The chosen ones of this shard, in order.
    std::vector<SuiteFile> files;                ///< Sorted by path.
    /// Of the chosen classes, outside class initialisers.
    Tally lines;
    Tally branches;
    std::size_t unstable_values = 0;  ///< Not asserted, because they differed between runs.
    std::array<std::size_t, static_cast<std::size_t>(Rejection::out_of_time) + 1> rejected{};
    std::optional<Plan> plan;
    std::vector<Difference> differences;  ///< By test, and in the order of its statements.
    std::size_t compared_files = 0;       ///< Those of the modules that another version changes.
    /// The modules that another version changes, and for which the time did not suffice to compare a test.
    std::vector<program::ModuleId> uncompared;
    Stop stop = Stop::nothing_left;
    std::size_t runs = 0;

    [[nodiscard]] std::size_t total(std::size_t SuiteFile::*count) const;
    [[nodiscard]] std::size_t differing_tests() const;
};

/// Writes tests that assert what the classes do now, one module after another. Throws InputError if a pattern matches
/// no class, or if the other versions replace nothing.
Suite generate_differential(const Project& project, const Options& options, const DifferentialOptions& differential);

}  // namespace fika::generate
