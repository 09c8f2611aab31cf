#pragma once

#include "fika/evidence/reach/third_party.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::reach {

/// A class under `com.sun.` that nothing supplies counts as the JDK's, so its calls are no sites. Where the JDK has no
/// such package, it is more likely that of a library, and that is a gap.
void add_gaps_of_classes_not_in_jdk(const callgraph::CallGraph& graph, const ThirdPartyRules& rules,
                                    const Context& context);

}  // namespace fika::reach
