#pragma once

#include "linker.hpp"
#include "subtypes.hpp"

namespace fika::library {

/// Objects that reached code does not create, but is handed by the project's callers. One of a given type can be of
/// any class below it, and the same goes for whatever reached code reads from its fields.
class Strangers {
public:
    Strangers(Graph& graph, Linker& linker, const Subtypes& subtypes, const program::Program& program)
        : graph_(graph), linker_(linker), subtypes_(subtypes), program_(program) {}

    void admit(const program::Class& type);
    /// If objects of `type` are handed in, `from` passes one on, so that its callbacks may run.
    void pass_on(const Source& from, const program::Class& type);

    void note(NodeId node, const Scan& scan);
    /// Admits what the noted reads can find in the fields of strangers.
    void follow_fields();

private:
    Graph& graph_;
    Linker& linker_;
    const Subtypes& subtypes_;
    const program::Program& program_;

    HashMap<const program::Class*, NodeId> admitted_;  ///< To a hub for the callbacks, once there is a way to it.
    HashSet<const program::Class*> field_owners_;      ///< The classes of strangers, and their superclasses.
    std::vector<std::pair<NodeId, FieldRead>> reads_;
};

}  // namespace fika::library
