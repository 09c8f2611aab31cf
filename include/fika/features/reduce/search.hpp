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

/// What is left of each file.
using Draft = std::vector<Kept>;

Draft whole_draft(std::span<const Listing> files);
std::size_t lines_in(const Draft& draft);

/// What came of compiling a draft and running the test.
struct Attempt {
    enum class End : std::uint8_t { ran, does_not_compile, abandoned };

    End end = End::ran;
    std::vector<worker::CompileError> errors;  ///< As far as they are known.
    std::vector<worker::Failure> failures;     ///< A test with parameters can have several.
    std::string account;                       ///< Without failures: what happened instead, like `it passed`.
    std::function<void()> adopt;               ///< If set, it makes later attempts build on this one.
};

/// Compiles drafts and runs the test.
class Rig {
public:
    virtual ~Rig() = default;

    /// Different lanes may be used at once. The outcome depends on the draft alone.
    virtual Attempt run(const Draft& draft, unsigned lane) = 0;
    /// With nothing left over from other attempts, and whatever the time.
    virtual Attempt run_clean(const Draft& draft) = 0;
    /// Lets later attempts share less with one another, at a cost in time. False if they share nothing already.
    virtual bool isolate_more() { return false; }
};

/// The time is up, or an interrupt came.
class Stopped : public std::exception {};

/// How many candidates met each fate. Guesses that went unused are not counted, so lanes change nothing here.
struct Effort {
    std::size_t accepted = 0;
    std::size_t did_not_compile = 0;
    std::size_t behaved_differently = 0;

    [[nodiscard]] std::size_t trials() const { return accepted + did_not_compile + behaved_differently; }
};

/// Holds the smallest draft that is known to fail as it should, and tries smaller ones. A reducer is written as if
/// trials ran one by one. Idle lanes only work ahead on what it says it would ask next.
class Search {
public:
    struct Settings {
        std::function<bool(const Attempt&, const Draft&)> is_interesting;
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

    Search(std::span<const Listing> files, Rig& rig, Settings settings);

    [[nodiscard]] std::span<const Listing> files() const { return files_; }
    [[nodiscard]] const Draft& best() const { return best_; }
    [[nodiscard]] const Effort& effort() const { return effort_; }

    /// Tries the best draft with one file replaced, and keeps it if it is interesting. Throws Stopped.
    Verdict offer(std::size_t file, const Kept& candidate, const Guesses& next = {});

    /// For long work between trials.
    void throw_if_stopped() const;

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    [[nodiscard]] Draft with(std::size_t file, const Kept& candidate) const;
    [[nodiscard]] Key key_of(const Draft& draft) const;
    void run_ahead(std::size_t file, const Kept& candidate, const Guesses& next);

    std::span<const Listing> files_;
    Rig& rig_;
    Settings settings_;
    Draft best_;
    Effort effort_;
    std::map<Key, std::vector<worker::CompileError>> rejected_;
    std::map<Key, Attempt> ahead_;
};

}  // namespace fika::reduce
