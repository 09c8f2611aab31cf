#pragma once

#include <vector>

#include "fika/evidence/reach/site.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::reach {

/// Joins the sites of one class that are copies of one place in the source. Each comes in with one instruction.
void merge_copies(const program::Program& program, std::vector<Site>& sites);

/// One of several equal lambdas that javac compiled into one body, which it does unless it is given `-g`.
struct MergedLambda {
    program::MethodId holder;
    std::optional<classfile::Line> line;  ///< Where it is made, unless it is the one whose lines the body has.
};

/// Empty unless `body`, or a lambda around it, stands for several lambdas of the source.
std::vector<MergedLambda> merged_lambdas(const callgraph::CallGraph& graph, program::MethodId body);

}  // namespace fika::reach
