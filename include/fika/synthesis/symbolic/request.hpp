#pragma once

#include "fika/model/callgraph/call_graph.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

/// What a user writes to say what to explore. docs/explore.md has the forms.
namespace fika::symbolic {

/// Sets the method and its concrete arguments from text like `pkg.C.m(sym#con=5)`. Throws InputError.
void set_method(Query& query, const program::Program& program, std::string_view text);

/// From `pkg/C.m(I)V@12`, as call sites are named, or from `C.java:30`. Throws InputError.
Goal goal_at(const callgraph::CallGraph& graph, std::string_view text);

}  // namespace fika::symbolic
