#pragma once

#include <span>
#include <vector>

#include "fika/evidence/reach/library_reach.hpp"
#include "fika/features/upgrade/versions.hpp"

namespace fika::upgrade {

/// How reached code uses a class of the library, beyond the methods that the class declares.
struct ClassUsage {
    struct StaticCall {
        const program::Method* inherited;
        const program::Method* caller;  ///< Null for a site.
    };

    const program::Class* type = nullptr;
    std::vector<StaticCall> static_calls;  ///< Those that name the class, of a method that it inherits.
    bool is_initialised = false;
    std::vector<const program::Method*> initialised_by;
};

/// The library's classes that have a reached method, that reached code names, that the project inherits from, or that
/// its callers can hand to it.
/// Sorted by name.
std::vector<ClassUsage> find_usage(const Version& before, const reach::LibraryReach& reach, const Workers& workers);

/// Warns of what the comparison cannot settle: a project that was compiled against the new version, and a new version
/// that needs another dependency. `classes` are the library's that the project uses.
void advise_on_upgrade(const Versions& versions, const reach::LibraryReach& reach, std::span<const ClassUsage> classes,
                       Diagnostics& diagnostics);

}  // namespace fika::upgrade
