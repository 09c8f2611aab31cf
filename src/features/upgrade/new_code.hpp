#pragma once

#include "fika/evidence/reach/library_reach.hpp"
#include "fika/features/upgrade/breaks.hpp"
#include "link_rules.hpp"

namespace fika::upgrade {

struct FaultyUse {
    LinkFault fault;
    BrokenUse use;
};

/// What fails to link on one class path only after the upgrade: in all of the project, and in what it reaches of the
/// new version and of other dependencies. Sorted by subject.
std::vector<FaultyUse> find_breaks(const Versions& versions, const reach::LibraryReach& reach, const Context& context);

/// The methods of dependencies that the project can reach after the upgrade, by class name and selector.
std::vector<const program::Method*> reached_after(const Versions& versions, const reach::LibraryReach& reach,
                                                  const Workers& workers);

/// Links the new version's own methods among `reached` against the other jars. What the old version lacked as well,
/// such as an optional dependency, is left out.
std::vector<FaultyUse> link_new_code(const Versions& versions, std::span<const program::Method* const> reached,
                                     const Context& context);

}  // namespace fika::upgrade
