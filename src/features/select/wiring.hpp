#pragma once

#include <map>
#include <set>

#include "graph.hpp"
#include "traits.hpp"

namespace fika::select {

/// A node that makes tests doubtful, and how to say why.
struct Suspect {
    Node node;
    Doubt doubt;
    Thing subject;
    std::string path;  ///< Of a file that concerns all tests of the modules that see it.
};

/// The graph while the finders build it, with all that they read and all else that they find.
struct Wiring {
    Wiring(const callgraph::CallGraph& call_graph, const Scope& changes, const Layout& places,
           const Context& run_context);

    const callgraph::CallGraph& calls;
    const program::Program& program;
    const Scope& scope;
    const Layout& layout;
    const Context& context;
    Graph graph;
    ClassNames names;
    std::vector<Node> change_nodes;
    Node container;  ///< The start of an application, which makes all its components.

    Suite suite;
    std::vector<Node> class_nodes;                 ///< For each test class, what all its tests depend on.
    std::vector<Node> scenario_nodes;              ///< For each scenario.
    std::set<const Change*> claimed;               ///< Changed files whose readers are all known.
    std::set<std::string, std::less<>> evaluated;  ///< The names of the members that expressions use.

    std::vector<Suspect> ambient;    ///< If one is affected, so may be any test that sees it.
    std::vector<Suspect> blind;      ///< A test that depends on one may depend on any class.
    std::vector<Suspect> undefined;  ///< Scenarios with a step that no definition is known to match.

    std::vector<Node> handlers;  ///< Of HTTP requests.
    std::vector<Node> senders;   ///< Methods that send requests.
    std::vector<Node> requests;  ///< Methods with URLs that lead to handlers.
    std::vector<Node> browsers;  ///< Methods that follow links or data wherever those lead.
    std::vector<Node> visitors;  ///< Tests for which a file lists the URLs.

    [[nodiscard]] const Traits& traits(const program::Class& type) const { return traits_[type.id().index()]; }
    /// Whether it or a supertype in the project has the trait.
    [[nodiscard]] bool inherits(const program::Class& type, Trait trait) const;
    /// A test, or a class that is compiled with them.
    [[nodiscard]] bool is_test_side(const program::Class& type) const;
    /// Null if it is no test class.
    [[nodiscard]] const TestClass* test_class(const program::Class& type) const;
    [[nodiscard]] bool may_hold_tests(const program::Class& type) const {
        return may_hold_tests_[type.artifact().index()];
    }

    [[nodiscard]] Node node_of(const Change& change) const;
    /// All members of a class, or its removal.
    [[nodiscard]] Node node_of(const ClassNames::Named& named) const;

    /// Makes `from` depend on all that runs when a framework makes an object of the class and keeps it.
    void link_instance(Node from, const program::Class& type, Via via, std::optional<Level> only = {});
    /// Stands for an object of any class below this one, which need not be the project's.
    Node subtypes_of(std::string_view name, bool with_test_side);
    /// Makes `from` depend on the classes that were below this one, and are gone or have another header now.
    void link_former_subtypes(Node from, std::string_view name, Via via);
    /// Stands for the classes whose names start so.
    Node classes_starting(const std::string& prefix, bool with_tests);

private:
    void link_package(const program::Class& info);
    std::span<const program::Class* const> classes_below(std::string_view name);

    std::vector<Traits> traits_;
    std::vector<bool> holds_tests_;  ///< By artifact.
    std::vector<bool> may_hold_tests_;
    std::map<std::string, Node> sets_;
    HashMap<std::string_view, std::vector<const program::Class*>> subtypes_;
};

/// The methods of a class and its supertypes that code outside the project calls on its objects.
std::vector<const program::Method*> callbacks_of(const program::Program& program, const program::Class& type,
                                                 bool with_jdk);

/// The finders, in the order in which they must run. Each adds one kind of dependence.
void find_test_classes(Wiring& wiring);
void wire_cucumber(Wiring& wiring, const vcs::Repository& repository);
void wire_http(Wiring& wiring, const Links& links);
void wire_fixtures(Wiring& wiring);
void wire_links(Wiring& wiring, const Links& links);
void wire_reflection(Wiring& wiring);
void wire_resources(Wiring& wiring);
void wire_injection(Wiring& wiring);

/// The nodes of `pkg.Class`, `pkg.Class#member`, a feature or a scenario. None if there is no such thing.
std::vector<Node> nodes_named(const Wiring& wiring, std::string_view name, bool as_dependent);

}  // namespace fika::select
