#pragma once

#include "fika/model/callgraph/call_graph.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

/// What a user writes to say what to explore. docs/explore.md has the forms. All of these throw InputError.
namespace fika::explore {

/// Sets the method and its concrete arguments from text like `pkg.C.m(sym#con=5)`, or `module:pkg.C.m`.
void set_method(symbolic::Query& query, const program::Program& program, std::string_view text);

/// A copy of `common` for each of the methods. No two may have tests of the same name.
std::vector<symbolic::Query> queries_for(std::span<const std::string> methods, const symbolic::Query& common,
                                         const program::Program& program);

/// From `pkg/C.m(I)V@12`, as call sites are named, or from `C.java:30`. Either may start with `module:`.
symbolic::Goal goal_at(const callgraph::CallGraph& graph, std::string_view text);

}  // namespace fika::explore
