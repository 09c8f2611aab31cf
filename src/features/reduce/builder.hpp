#pragma once

#include <map>
#include <memory>
#include <set>

#include "codebase.hpp"
#include "surface.hpp"

namespace fika::reduce {

/// What the compiler made of one file.
struct Compiled {
    worker::Classes classes;
    worker::Classes guarded;
    Surface surface;
};

/// A draft's classes, as far as they replace those that the project was built with.
struct Build {
    Draft draft;
    std::map<UnitId, std::shared_ptr<const Compiled>> units;
    std::vector<worker::CompileError> errors;
    bool abandoned = false;

    [[nodiscard]] bool succeeded() const { return errors.empty() && !abandoned; }
};

/// Compiles drafts, each with those other files that its changes can affect. Safe to use from many threads.
class Builder {
public:
    /// Compiles the original files and all that depend on them. One of the latter that does not compile is from then on
    /// taken to have no source, with a diagnostic. Throws InputError if one of `files` does not.
    Builder(const Codebase& codebase, std::span<const UnitId> units, std::span<const Listing> files, UnitId test,
            worker::Worker& worker, Diagnostics& diagnostics);

    [[nodiscard]] const Build& original() const { return original_; }

    /// Compiles only what differs from `base`, and what that affects.
    [[nodiscard]] Build update(const Build& base, const Draft& draft, worker::Worker& worker,
                               process::Clock::time_point end) const;
    /// Compiles all that `original` did, at once.
    [[nodiscard]] Build rebuild(const Draft& draft, worker::Worker& worker) const;

    /// To put before the class path. They also hide the built classes that the draft no longer has.
    [[nodiscard]] worker::Classes classes_of(const Build& build, worker::Classes Compiled::*which) const;

private:
    using Units = std::set<UnitId>;

    [[nodiscard]] bool can_compile(UnitId id) const { return codebase_[id].source && !broken_.contains(id); }
    [[nodiscard]] Build compile(Build build, const Units& units, worker::Worker& worker,
                                process::Clock::time_point end) const;
    [[nodiscard]] Build compile_with_affected(const Build& base, const Draft& draft, Units units,
                                              worker::Worker& worker, process::Clock::time_point end) const;
    [[nodiscard]] bool is_affected(UnitId user, UnitId changed, const Surface::Change& change) const;
    [[nodiscard]] Surface::Change change_of(UnitId id, const Build& from, const Build& to) const;

    const Codebase& codebase_;
    std::span<const UnitId> units_;
    std::span<const Listing> files_;
    std::vector<std::string> flags_;
    Units broken_;
    Build original_;
};

}  // namespace fika::reduce
