#pragma once

#include "fika/features/library/breaks.hpp"
#include "fika/features/library/reach.hpp"
#include "link_rules.hpp"

namespace fika::library {

struct FaultyUse {
    LinkFault fault;
    BrokenUse use;
};

/// The methods of dependencies that the project can reach after the upgrade, by class name and selector.
std::vector<const program::Method*> reached_after(const Versions& versions, const callgraph::CallGraph& project,
                                                  const reach::Sites& sites, const Reach& reach,
                                                  const Workers& workers);

/// Links the new version's own methods among `reached` against the other jars. What the old version lacked as well,
/// such as an optional dependency, is left out.
std::vector<FaultyUse> link_new_code(const Versions& versions, std::span<const program::Method* const> reached,
                                     const Context& context);

}  // namespace fika::library
