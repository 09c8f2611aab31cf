#pragma once

#include "fika/model/callgraph/call_graph.hpp"
#include "fika/synthesis/construction/actions.hpp"

namespace fika::construction {

/// Knows which calls can change a field of the project.
class Setters {
public:
    Setters(const callgraph::CallGraph& graph, const program::Program& view, Actions& actions);

    /// The methods that assign the field or change what it holds, or else their callers. Also the field itself.
    const std::vector<Action*>& of(const classfile::MemberRef& field);

private:
    void scan(const program::Method& method);

    const callgraph::CallGraph& graph_;
    const program::Program& view_;
    Actions& actions_;
    HashMap<const classfile::FieldInfo*, std::vector<program::MethodId>> writers_;
    HashMap<const classfile::FieldInfo*, std::vector<Action*>> setters_;
};

}  // namespace fika::construction
