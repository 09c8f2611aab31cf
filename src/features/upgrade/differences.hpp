#pragma once

#include <span>
#include <vector>

#include "closed_world_reach.hpp"
#include "fika/features/upgrade/upgrade.hpp"
#include "usage.hpp"

namespace fika::upgrade {

struct Difference {
    classfile::MemberRef method;
    ChangeKind kind;
    /// The methods of the old version whose callers meet the difference.
    std::vector<const program::Method*> met_through;
    bool is_covered = false;                    ///< A covered site leads to it.
    const program::Method* old_code = nullptr;  ///< What runs before the upgrade, if a dependency has code for it.
    const program::Method* new_code = nullptr;
};

/// Whether a person would look for the method in the library's source.
bool is_written_method(const program::Method& method);

/// Compares what the project reaches in the old version with the new. `covered` has followed the covered sites.
/// Classes that inherit one difference each give it.
std::vector<Difference> find_differences(const Versions& versions, std::span<const ClassUsage> classes,
                                         const reach::LibraryReach& reach, const ClosedWorldReach& covered,
                                         const Context& context);

}  // namespace fika::upgrade
