#pragma once

#include <span>
#include <vector>

#include "fika/library/upgrade.hpp"

namespace fika::library {

struct Difference {
    classfile::MemberRef method;
    ChangeKind kind;
    /// The methods of the old version whose callers meet the difference.
    std::vector<const program::Method*> met_through;
};

/// Whether a person would look for the method in the library's source.
bool is_written_method(const program::Method& method);

/// Compares what the project reaches in the old version with the new. `classes` are the library's that it uses.
std::vector<Difference> find_differences(const Versions& versions, std::span<const program::Class* const> classes,
                                         const Reach& reach, const Context& context);

}  // namespace fika::library
