#pragma once

#include "fika/evidence/reach/findings.hpp"

namespace fika::reach {

/// The names of the elements of the class path that no site calls into, sorted. Other dependencies may need them.
std::vector<std::string> unused_dependencies(const Findings& findings, const ThirdPartyRules& rules,
                                             const Limits& limits);

}  // namespace fika::reach
