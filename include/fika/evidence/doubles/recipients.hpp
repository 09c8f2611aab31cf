#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fika/evidence/coverage/coverage.hpp"
#include "fika/model/callgraph/call_graph.hpp"

/// JaCoCo shows that a call was made. This module says who received it: the dependency, or a test double.
namespace fika::doubles {

/// A call into a dependency that is known to have returned.
struct Call {
    std::vector<program::CodeLocation> copies;
    classfile::MemberRef target;
};

/// For each call, nothing if the dependency's own code received it, or else its verdict. docs/mocks.md has the rules.
std::vector<std::optional<coverage::Judgement>> judge_recipients(const callgraph::CallGraph& graph,
                                                                 const coverage::Coverage& coverage,
                                                                 std::span<const Call> calls, const Context& context);

}  // namespace fika::doubles
