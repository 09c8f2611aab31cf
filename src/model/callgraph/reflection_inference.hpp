#pragma once

#include "fika/model/callgraph/rapid_type_analysis.hpp"

namespace fika::callgraph {

/// Guesses what reflection with computed names creates. Such code nearly always has the class's name or literal
/// somewhere near, or casts the new object to the type that it expects. What it invokes on such an object is
/// often a string in the same method.
class ReflectionInference {
public:
    ReflectionInference(const program::Program& view, DependencyGraph& graph, RapidTypeAnalysis& rta,
                        const Services& services)
        : program_(view), graph_(graph), rta_(rta), services_(services) {}

    void note(const UnresolvedReflection& call);
    void note(NodeId node, const program::Method& method, const MethodSummary& summary);

    [[nodiscard]] bool has_unresolved_reflection() const { return has_unresolved_reflection_; }

    /// Adds the edges for what was noted. Without unresolved reflection there is nothing to guess.
    void apply();

private:
    struct Hint {
        NodeId node;
        const program::Method* method;
        Mention mention;
    };

    struct Word {
        DependencyEdge from;
        std::string_view text;
    };

    /// The methods of one name, in the classes that are guessed.
    struct MethodsOfName {
        NodeId group;  ///< Once some code may invoke that name.
        std::vector<const program::Method*> methods;
    };

    void find_factories();
    void index_methods_by_name(const program::Class& type);
    bool apply(const Hint& hint);
    NodeId group_that_invokes(std::string_view name);
    NodeId group_that_creates(const program::Class& type);
    NodeId group_that_creates_any(const program::Class& type);

    const program::Program& program_;
    DependencyGraph& graph_;
    RapidTypeAnalysis& rta_;
    const Services& services_;

    bool has_unresolved_reflection_ = false;
    std::vector<Hint> hints_;
    /// Methods that create an object of a computed class, or return an `Object` from one that does.
    HashSet<const program::Method*> factories_;
    std::vector<const program::Method*> new_factories_;
    /// For a method that returns an `Object`, the callers that do so too.
    HashMap<const program::Method*, std::vector<const program::Method*>> wrappers_;
    HashSet<const program::Method*> invokers_;  ///< Methods that invoke a computed method.
    std::vector<Word> words_;
    HashMap<std::string_view, MethodsOfName> by_name_;
    HashSet<const program::Class*> indexed_classes_;
    HashMap<const program::Class*, NodeId> class_groups_;
    HashMap<const program::Class*, NodeId> subtype_groups_;
};

}  // namespace fika::callgraph
