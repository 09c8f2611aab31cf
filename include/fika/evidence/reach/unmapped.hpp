#pragma once

#include "fika/evidence/reach/third_party.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::reach {

/// Where only mapped packages count, names those that the project calls and that `map_file` lacks or misspells.
void warn_of_unmapped_packages(const callgraph::CallGraph& graph, const ThirdPartyRules& rules,
                               const std::string& map_file, Diagnostics& diagnostics);

}  // namespace fika::reach
