#pragma once

#include "fika/evidence/reach/site.hpp"
#include "fika/model/callgraph/call_graph.hpp"
#include "scan.hpp"

namespace fika::library {

/// What the instruction of a site does: one action, or one broken reference.
Scan scan_site(const callgraph::CallGraph& graph, const reach::Site& site);

/// Whether the site is a `super(…)`, which makes no object of the class that it names.
bool calls_super_constructor(const program::Program& program, const reach::Site& site);

/// The method that has certainly been entered if the site has run. Null if there is none.
const program::Method* method_run_by(const program::Program& program, const reach::Site& site, const Action& action);

}  // namespace fika::library
