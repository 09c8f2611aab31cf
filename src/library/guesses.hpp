#pragma once

#include "linker.hpp"
#include "subtypes.hpp"

namespace fika::library {

/// Guesses what reflection with computed names creates. Such code nearly always has the class's name or literal
/// somewhere near, or casts the new object to the type that it expects.
class Guesses {
public:
    Guesses(Graph& graph, Linker& linker, const Subtypes& subtypes, const program::Program& program,
            const callgraph::Services& services)
        : graph_(graph), linker_(linker), subtypes_(subtypes), program_(program), services_(services) {}

    void note(const callgraph::UnresolvedReflection& call);
    void note(NodeId node, const program::Method& method, const Scan& scan);

    /// Adds the edges for what was noted. Without unresolved reflection there is nothing to guess.
    void apply();

private:
    struct Hint {
        NodeId node;
        const program::Method* method;
        Mention mention;
    };

    void find_factories();
    bool apply(const Hint& hint);
    NodeId hub_that_creates(const program::Class& type);
    NodeId hub_that_creates_any(const program::Class& type);

    Graph& graph_;
    Linker& linker_;
    const Subtypes& subtypes_;
    const program::Program& program_;
    const callgraph::Services& services_;

    bool has_unresolved_reflection_ = false;
    std::vector<Hint> hints_;
    /// Methods that create an object of a computed class, or return an `Object` from one that does.
    HashSet<const program::Method*> factories_;
    std::vector<const program::Method*> new_factories_;
    /// For a method that returns an `Object`, the callers that do so too.
    HashMap<const program::Method*, std::vector<const program::Method*>> wrappers_;
    HashMap<const program::Class*, NodeId> class_hubs_;
    HashMap<const program::Class*, NodeId> family_hubs_;
};

}  // namespace fika::library
