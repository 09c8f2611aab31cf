#pragma once

#include "receivers.hpp"
#include "scan.hpp"

namespace fika::library {

/// Turns what code does into edges, by the rules of the JVM.
class Linker {
public:
    Linker(const program::Program& program, Graph& graph)
        : program_(program), graph_(graph), receivers_(program, graph) {}

    Receivers& receivers() { return receivers_; }

    /// How the classes that are created from now on come to be receivers. Once code is reached only on an
    /// assumption, whatever it creates rests on that assumption too.
    void assume(Link link) { assumption_ = link; }

    void perform(NodeId node, const Action& action);
    void call(const Source& from, const program::Method& method);
    /// Runs the initialisers of a class and of the supertypes that are initialised with it.
    void initialise(const Source& from, const program::Class& type);
    /// Makes `type` a receiver, and leads to its callbacks.
    void create(const Source& from, const program::Class& type);
    /// The same for a lambda of the interface `type`, which has no constructor to run its initialisers.
    void create_lambda(const Source& from, const program::Class& type);

private:
    void call_virtual(const Source& from, const program::Class& named, const program::Method& resolved);

    const program::Program& program_;
    Graph& graph_;
    Receivers receivers_;
    Link assumption_ = Link::dispatch;
    HashMap<const program::Class*, NodeId> callback_hubs_;
    HashMap<const program::Class*, std::vector<const program::Method*>> initialisers_;
};

/// What making an object of a class, or a lambda of an interface, initialises in the dependencies: the superclasses,
/// and the interfaces that have default methods (JVMS 5.5).
std::vector<const program::Method*> initialisers_of_object(const program::Program& program, const program::Class& type);

/// What initialising `type` runs there. An interface is initialised alone.
std::vector<const program::Method*> initialisers_of(const program::Program& program, const program::Class& type);

/// The one method that a call can run, whatever classes exist. Null if an override could be selected, or if the
/// action is no call.
const program::Method* only_target(const program::Program& program, const Action& action);

}  // namespace fika::library
