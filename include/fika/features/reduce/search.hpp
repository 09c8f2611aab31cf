#pragma once

#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "fika/execution/worker/compiler.hpp"
#include "fika/execution/worker/thrown.hpp"
#include "fika/features/reduce/listing.hpp"
#include "fika/support/process/interrupt.hpp"

namespace fika::reduce {

/// A version of the program under reduction: the lines that are left of each file.
using Variant = std::vector<Kept>;

Variant original_variant(std::span<const Listing> files);
std::size_t lines_in(const Variant& variant);

/// What came of compiling a variant and running the test.
struct Trial {
    enum class End : std::uint8_t { ran, does_not_compile, abandoned };

    End end = End::ran;
    std::vector<worker::CompileError> errors;  ///< As far as they are known.
    std::vector<worker::Failure> failures;     ///< A test with parameters can have several.
    std::string description;                   ///< Without failures: what happened instead, like `it passed`.
    std::function<void()> adopt;               ///< If set, it makes later trials build on this one.
    bool passes = false;
};

/// Compiles variants and runs the test.
class TrialRunner {
public:
    virtual ~TrialRunner() = default;

    /// A lane is a slot for one trial at a time, and different lanes may be used at once. The outcome depends on the
    /// variant alone. A run of the original files has all the time that it needs, and sets the deadline of the others.
    virtual Trial run(const Variant& variant, unsigned lane) = 0;
    /// Runs with nothing left over from other trials, and ignores the time limit.
    virtual Trial run_clean(const Variant& variant) = 0;
    /// Lets later trials share less with one another, at a cost in time. False if they share nothing already.
    virtual bool isolate_more() { return false; }
};

/// The time is up, or an interrupt came.
class Stopped : public std::exception {};

/// How many trials had each outcome. Speculative trials that went unused do not count, so lanes change nothing here.
struct TrialCounts {
    std::size_t accepted = 0;
    std::size_t did_not_compile = 0;
    std::size_t behaved_differently = 0;

    [[nodiscard]] std::size_t trials() const { return accepted + did_not_compile + behaved_differently; }
};

/// Holds the smallest variant that is known to fail as it should, and tries smaller ones. A reducer is written as if
/// trials ran one by one. Idle lanes only work ahead on what it says it would ask next.
class Search {
public:
    struct Settings {
        std::function<bool(const Trial&, const Variant&)> is_interesting;
        unsigned lanes = 1;
        process::Clock::time_point end = process::Clock::time_point::max();
        std::function<void(const Search&)> on_trial;
    };

    struct Verdict {
        bool accepted = false;
        std::vector<worker::CompileError> errors;
    };

    /// Gives, one for each call, the candidates that will follow as long as all are rejected.
    using Guesses = std::function<std::optional<Kept>()>;

    Search(std::span<const Listing> files, TrialRunner& runner, Settings settings);

    [[nodiscard]] std::span<const Listing> files() const { return files_; }
    [[nodiscard]] const Variant& best() const { return best_; }
    [[nodiscard]] const TrialCounts& effort() const { return effort_; }

    /// Tries the best variant with one file replaced, and keeps it if it is interesting. Throws Stopped.
    Verdict offer(std::size_t file, const Kept& candidate, const Guesses& next = {});

    /// For long work between trials.
    void throw_if_stopped() const;

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    [[nodiscard]] Variant with(std::size_t file, const Kept& candidate) const;
    [[nodiscard]] Key key_of(const Variant& variant) const;
    void run_ahead(std::size_t file, const Kept& candidate, const Guesses& next);

    std::span<const Listing> files_;
    TrialRunner& runner_;
    Settings settings_;
    Variant best_;
    TrialCounts effort_;
    std::map<Key, std::vector<worker::CompileError>> rejected_;
    std::map<Key, Trial> ahead_;
};

}  // namespace fika::reduce
