#pragma once

#include <map>
#include <memory>
#include <set>

#include "abi.hpp"
#include "codebase.hpp"

namespace fika::reduce {

/// What the compiler made of one file.
struct Compiled {
    worker::Classes classes;
    worker::Classes guarded;
    Abi abi;
};

/// A variant's classes, as far as they replace those that the project was built with.
struct Build {
    Variant variant;
    std::map<UnitId, std::shared_ptr<const Compiled>> units;
    std::vector<worker::CompileError> errors;
    bool abandoned = false;

    [[nodiscard]] bool succeeded() const { return errors.empty() && !abandoned; }
};

/// Compiles variants, each with those other files that its changes can affect. Safe to use from many threads.
class IncrementalCompiler {
public:
    /// Compiles the original files and all that depend on them. One of the latter that does not compile is from then on
    /// taken to have no source, with a diagnostic. Throws InputError if one of `files` does not.
    IncrementalCompiler(const Codebase& codebase, std::span<const UnitId> units, std::span<const Listing> files,
                        UnitId test, worker::Worker& worker, Diagnostics& diagnostics);

    [[nodiscard]] const Build& original() const { return original_; }

    /// Compiles only what differs from `base`, and what that affects.
    [[nodiscard]] Build update(const Build& base, const Variant& variant, worker::Worker& worker,
                               process::Clock::time_point end) const;
    /// Compiles all that `original` did, at once.
    [[nodiscard]] Build rebuild(const Variant& variant, worker::Worker& worker) const;

    /// To put before the class path. They also hide the built classes that the variant no longer has.
    [[nodiscard]] worker::Classes classes_of(const Build& build, worker::Classes Compiled::*which) const;

private:
    using Units = std::set<UnitId>;

    [[nodiscard]] bool can_compile(UnitId id) const { return codebase_[id].source && !broken_.contains(id); }
    [[nodiscard]] Build compile(Build build, const Units& units, worker::Worker& worker,
                                process::Clock::time_point end) const;
    [[nodiscard]] Build compile_with_affected(const Build& base, const Variant& variant, Units units,
                                              worker::Worker& worker, process::Clock::time_point end) const;
    [[nodiscard]] bool is_affected(UnitId user, UnitId changed, const Abi::Change& change) const;
    [[nodiscard]] Abi::Change change_of(UnitId id, const Build& from, const Build& to) const;

    const Codebase& codebase_;
    std::span<const UnitId> units_;
    std::span<const Listing> files_;
    std::vector<std::string> flags_;
    Units broken_;
    Build original_;
};

/// The ranking and the trace have the lines of the built classes, so they are off in a file that was edited since.
void warn_of_stale_classes(const Codebase& codebase, const Build& from_sources, Diagnostics& diagnostics);

/// Trials run on the class path, where a `module-info.java` has no say.
void warn_of_module_descriptors(const Codebase& codebase, std::span<const UnitId> reduced, Diagnostics& diagnostics);

}  // namespace fika::reduce
