#pragma once

#include <functional>

#include "fika/model/callgraph/dependency_graph.hpp"

namespace fika::callgraph {

/// Turns what reached code does into edges, by the rules of the JVM. It joins the virtual calls seen so far with the
/// classes whose objects can exist, whichever of the two comes first.
class RapidTypeAnalysis {
public:
    RapidTypeAnalysis(const program::Program& view, DependencyGraph& graph, const Workers& workers)
        : program_(view), graph_(graph), workers_(workers) {}

    /// Summarises the newly reached methods on all threads, and visits them in order, until there are no more.
    void follow(const std::function<void(const program::Method&, MethodSummary&)>& visit);
    [[nodiscard]] bool has_followed_all() const { return followed_ == graph_.size(); }

    /// How the classes that are created from now on come to be receivers. Once code is reached only on an
    /// assumption, whatever it creates rests on that assumption too.
    void assume(EdgeKind kind) { assumption_ = kind; }
    /// Objects of `type` can exist. An interface stands for its lambdas.
    void add_receiver(const program::Class& type);
    [[nodiscard]] bool has_receiver_below(const program::Class& type) const;
    /// Whether or not they are receivers. The first call loads all classes of the dependencies.
    std::vector<const program::Class*> concrete_subtypes(const program::Class& type);

    void perform(NodeId node, const Action& action);
    void call(const DependencyEdge& from, const program::Method& method);
    /// Runs the initialisers of a class and of the supertypes that are initialised with it.
    void initialise(const DependencyEdge& from, const program::Class& type);
    /// Makes `type` a receiver, and leads to its callbacks.
    void create(const DependencyEdge& from, const program::Class& type);

    /// The classes that were created, in order, each with the group of its callbacks.
    [[nodiscard]] std::span<const std::pair<const program::Class*, NodeId>> created() const { return created_; }

    /// Marks as direct each virtual call that turned out to select only the method that it names.
    void finish();

private:
    struct Receiver {
        const program::Class* type;
        EdgeKind kind;
    };

    struct VirtualCall {
        const program::Method* resolved;
        NodeId group;
        std::optional<std::size_t> edge_to_resolved;
        bool selects_others = false;
    };

    /// What is known about one class or interface and all below it.
    struct Cone {
        std::vector<Receiver> receivers;
        std::vector<std::size_t> calls;
        HashMap<const program::Method*, NodeId> groups;
    };

    NodeId group_of_call(const program::Class& named, const program::Method& resolved);
    void select(VirtualCall& call, const Receiver& receiver);

    const program::Program& program_;
    DependencyGraph& graph_;
    const Workers& workers_;
    std::size_t followed_ = 0;  ///< The nodes below this have had their code read.
    EdgeKind assumption_ = EdgeKind::dispatch;
    std::optional<program::Subtypes> subtypes_;
    HashSet<const program::Class*> receivers_;
    HashMap<const program::Class*, Cone> cones_;
    std::vector<VirtualCall> calls_;
    HashSet<std::uint64_t> connected_;
    HashMap<const program::Class*, NodeId> callback_groups_;
    std::vector<std::pair<const program::Class*, NodeId>> created_;
    HashMap<const program::Class*, std::vector<const program::Method*>> initialisers_;
};

/// The methods with code that dependencies declare and that the JDK or the project can call on an object of `type`.
std::vector<const program::Method*> dependency_callbacks(const program::Program& program, const program::Class& type);

/// What making an object of a class, or a lambda of an interface, initialises in the dependencies: the superclasses,
/// and the interfaces that have default methods (JVMS 5.5).
std::vector<const program::Method*> initialisers_of_object(const program::Program& program, const program::Class& type);

/// What initialising `type` runs there. An interface is initialised alone.
std::vector<const program::Method*> initialisers_of(const program::Program& program, const program::Class& type);

/// The one method that a call can run, whatever classes exist. Null if an override could be selected, or if the
/// action is no call.
const program::Method* only_target(const program::Program& program, const Action& action);

}  // namespace fika::callgraph
