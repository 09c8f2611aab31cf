#pragma once

#include <set>

#include "fika/evidence/coverage/coverage.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::reach {

/// The instructions of the project that no probe proves, and that an exception may have cut off from their probe.
///
/// The signs of an exception are a probe that led into code which was never left, a handler that ran, and a test that
/// expects one. From each, every call that may have run is followed. `tests` must be well formed.
std::set<program::CodeLocation> find_code_before_throws(std::span<const program::Class* const> tests,
                                                        const callgraph::CallGraph& graph,
                                                        const coverage::Coverage& coverage, const Workers& workers);

}  // namespace fika::reach
