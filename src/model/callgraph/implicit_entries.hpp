#pragma once

#include <array>

#include "fika/model/callgraph/dependency_graph.hpp"

namespace fika::callgraph {

/// The ways into a dependency that pass through no call: the JVM initialises the interfaces of a class, and the JDK
/// calls an inherited default method, or loads a class that it is told of. No trace can show them, so each that leads
/// to a method which is not reached anyway is a blind spot.
class ImplicitEntries {
public:
    explicit ImplicitEntries(const program::Program& program) : program_(program) {}

    /// Objects of `type`, a class of the project or the interface of a lambda, may be made at this place.
    void note_object(const program::Method& method, classfile::Offset offset, const program::Class& type);
    void note(const program::Method& method, const Mention& handed_out);

    [[nodiscard]] std::vector<BlindSpot> unexplored(const DependencyGraph& graph) const;

private:
    enum class Use : std::uint8_t { object, literal, name };

    struct Entry {
        const program::Method* method;
        classfile::Offset offset;
        const program::Class* type;
        Use use;
    };

    void add(const Entry& entry);
    [[nodiscard]] std::vector<const program::Method*> methods_behind(const Entry& entry) const;

    const program::Program& program_;
    std::vector<Entry> entries_;
    HashMap<const program::Class*, std::array<bool, 3>> seen_;  ///< By use. The first place stands for all.
};

}  // namespace fika::callgraph
