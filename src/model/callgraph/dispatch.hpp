#pragma once

#include <span>

#include "class_uses.hpp"
#include "fika/model/callgraph/edge.hpp"

namespace fika::callgraph {

/// The groups of a call graph, each worked out once. Group `i` is the callbacks of class `i`; the targets of
/// virtual calls follow.
class Dispatch {
public:
    /// Fills in the `targets` of the classes' symbols.
    Dispatch(const program::Program& program, const program::Subtypes& subtypes, std::span<ClassUses> classes,
             Precision precision, const Workers& workers);

    /// What code outside the project can call on an instance of `type`.
    [[nodiscard]] static GroupId callbacks_of(const program::Class& type) { return GroupId(type.id().index()); }

    /// Project methods with a body, sorted.
    [[nodiscard]] std::span<const program::MethodId> members(GroupId group) const { return members_[group.index()]; }
    [[nodiscard]] std::size_t size() const { return members_.size(); }

    /// The project method whose body a call runs on an object of `receiver`. Null if there is none.
    [[nodiscard]] const program::Method* target(const program::Class& receiver, const Symbol& called) const;

private:
    /// The calls of one method. Each jar or folder that makes them has a group, since it meets other classes.
    struct Call {
        const Symbol* symbol;
        std::vector<std::pair<program::ArtifactId, GroupId>> groups;
    };

    std::vector<Call> assign_groups();
    void find_targets(const Call& call);
    void find_callbacks(const program::Class& type);
    [[nodiscard]] bool can_have_objects(const program::Class& type) const;
    [[nodiscard]] const program::Method* behind_bridges(const program::Class& receiver,
                                                        const program::Method* selected) const;

    const program::Program& program_;
    const program::Subtypes& subtypes_;
    std::span<ClassUses> classes_;
    std::vector<std::uint8_t> is_receiver_;  ///< By class id.
    std::vector<std::vector<program::MethodId>> members_;
};

/// Forwarders can call each other in a cycle only in damaged code.
inline constexpr unsigned deepest_forwarding = 8;

}  // namespace fika::callgraph
