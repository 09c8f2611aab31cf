#pragma once

#include "fika/evidence/coverage/coverage.hpp"
#include "fika/evidence/reach/site.hpp"
#include "fika/evidence/reach/third_party.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::reach {

/// Turns the judged sites of Kotlin's bytecode into those of its source: what the compiler added
/// goes, and the copies of inlined code join the site that the user wrote.
void restore_kotlin_sites(Sites& sites, const callgraph::CallGraph& graph, const ThirdPartyRules& rules,
                          const coverage::Coverage& coverage, const Context& context);

}  // namespace fika::reach
