#pragma once

#include <vector>

#include "graph.hpp"

namespace fika::library {

/// Rapid type analysis: joins the virtual calls seen so far with the classes whose objects can exist, whichever of
/// the two comes first.
class Receivers {
public:
    Receivers(const program::Program& program, Graph& graph) : program_(program), graph_(graph) {}

    /// Objects of `type` can exist, for the reason that `link` gives. An interface stands for its lambdas.
    void add(const program::Class& type, Link link);
    [[nodiscard]] bool has_subtype_of(const program::Class& type) const;

    /// The hub that leads to all that a call of `resolved` on a `named` can select.
    NodeId call(const program::Class& named, const program::Method& resolved);

    /// Marks as certain each call that turned out to select only the method that it names.
    void finish();

private:
    struct Receiver {
        const program::Class* type;
        Link link;
    };

    struct Call {
        const program::Method* resolved;
        NodeId hub;
        std::optional<std::size_t> edge_to_resolved;
        bool selects_others = false;
    };

    /// What is known about one class or interface and all below it.
    struct Family {
        std::vector<Receiver> receivers;
        std::vector<std::size_t> calls;
    };

    using Key = std::pair<const void*, const void*>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            const std::hash<const void*> hash;
            return hash(key.first) * 1'000'003 + hash(key.second);
        }
    };

    void select(std::size_t call_index, const Receiver& receiver);

    const program::Program& program_;
    Graph& graph_;
    HashSet<const program::Class*> added_;
    HashMap<const program::Class*, Family> families_;
    HashMap<Key, std::size_t, KeyHash> call_indexes_;
    std::vector<Call> calls_;
    HashSet<std::uint64_t> connected_;
};

/// The dependency methods that the JDK or the project can call on an object of `type` without naming a dependency:
/// overrides of their methods, and what serialisation and enums look up by name.
std::vector<const program::Method*> callbacks_of(const program::Program& program, const program::Class& type);

}  // namespace fika::library
