#pragma once

#include <span>

#include "class_uses.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::callgraph {

/// The groups of a call graph, each worked out once. Group `i` is the callbacks of class `i`; the targets of
/// virtual calls follow.
class Dispatch {
public:
    /// Fills in the `targets` of the classes' symbols.
    Dispatch(const program::Program& program, const Subtypes& subtypes, std::span<ClassUses> classes,
             const Workers& workers);

    /// What code outside the project can call on an instance of `type`.
    [[nodiscard]] static GroupId callbacks_of(const program::Class& type) { return GroupId(type.id().index()); }

    /// Project methods with a body, sorted.
    [[nodiscard]] std::span<const program::MethodId> members(GroupId group) const { return members_[group.index()]; }
    [[nodiscard]] std::size_t size() const { return members_.size(); }

private:
    [[nodiscard]] std::vector<program::MethodId> find_targets(const Symbol& called) const;
    [[nodiscard]] std::vector<program::MethodId> find_callbacks(const program::Class& type) const;
    void add_selected(const program::Class& receiver, const program::Method* selected,
                      std::vector<program::MethodId>& members) const;

    const program::Program& program_;
    const Subtypes& subtypes_;
    std::span<const ClassUses> classes_;
    std::vector<std::vector<program::MethodId>> members_;
};

/// Forwarders can call each other in a cycle only in damaged code.
inline constexpr unsigned deepest_forwarding = 8;

}  // namespace fika::callgraph
