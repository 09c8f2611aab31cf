#pragma once

#include <span>
#include <vector>

#include "fika/features/library/upgrade.hpp"
#include "usage.hpp"
#include "walk.hpp"

namespace fika::library {

struct Difference {
    classfile::MemberRef method;
    ChangeKind kind;
    /// The methods of the old version whose callers meet the difference.
    std::vector<const program::Method*> met_through;
    bool tested = false;
};

/// Whether a person would look for the method in the library's source.
bool is_written_method(const program::Method& method);

/// Compares what the project reaches in the old version with the new. `covered` has followed the covered sites.
/// Classes that inherit one difference each give it.
std::vector<Difference> find_differences(const Versions& versions, std::span<const ClassUsage> classes,
                                         const Reach& reach, const Walk& covered, const Context& context);

}  // namespace fika::library
