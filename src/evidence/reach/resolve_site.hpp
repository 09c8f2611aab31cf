#pragma once

#include "fika/evidence/reach/library_reach.hpp"

namespace fika::reach {

/// What the instruction of a site does on the class path of `view`.
ResolvedSite resolve_site(const callgraph::CallGraph& graph, const program::Program& view, const Sites& sites,
                          SiteId id);

}  // namespace fika::reach
