#pragma once

#include "fika/evidence/findings/findings.hpp"

namespace fika::findings {

/// The names of the elements of the class path that no site calls into, sorted. Other dependencies may need them.
std::vector<std::string> unused_dependencies(const Findings& findings, const reach::ThirdPartyRules& rules,
                                             const Limits& limits);

}  // namespace fika::findings
