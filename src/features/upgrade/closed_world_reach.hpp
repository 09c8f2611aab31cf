#pragma once

#include <map>
#include <set>
#include <tuple>

#include "fika/evidence/reach/library_reach.hpp"
#include "fika/model/callgraph/rapid_type_analysis.hpp"
#include "fika/model/callgraph/reflection.hpp"

namespace fika::upgrade {

/// Follows calls through dependencies from chosen starts, by the rules of `LibraryReach` but with none of its
/// assumptions: an object exists only if the code that is followed creates it.
class ClosedWorldReach {
public:
    /// Whether making an object leads to its `equals`, `hashCode`, `toString` and serialisation hooks.
    enum class Hooks : std::uint8_t { ignored, followed };

    ClosedWorldReach(const program::Program& program, const Workers& workers, Hooks hooks)
        : program_(program), hooks_(hooks), rta_(program, graph_, workers) {}
    ClosedWorldReach(const ClosedWorldReach&) = delete;
    ClosedWorldReach& operator=(const ClosedWorldReach&) = delete;

    void enter(const program::Method& method) { rta_.call({root_}, method); }
    void create(const program::Class& type);
    void perform(const callgraph::Action& action);
    /// From now on, also follows the reflection whose targets are certain, and service loaders.
    void follow_reflection_with(const callgraph::Services& services) { services_ = &services; }
    /// Does what a method does, be it of the project.
    void run(const program::Method& method, const callgraph::MethodSummary& summary);
    /// Starts at the covered sites, and follows them.
    void follow_covered(std::span<const reach::ResolvedSite> sites);
    /// Goes on until nothing new is reached.
    void follow();

    [[nodiscard]] std::span<const program::Method* const> methods() const { return methods_; }
    [[nodiscard]] bool reaches(const program::Method& method) const { return static_cast<bool>(graph_.find(method)); }
    [[nodiscard]] bool initialises(const program::Class& type) const { return initialised_.contains(&type); }
    /// Whether a call of `selector` can have a `type` as its receiver, or if it is static, names that class.
    [[nodiscard]] bool calls(const program::Class& type, const program::Selector& selector) const;

private:
    using Call = std::tuple<const program::Class*, std::string_view, std::string_view>;

    void initialise(const program::Class& type);
    void reflect(const program::Method& method);

    const program::Program& program_;
    Hooks hooks_;
    const callgraph::Services* services_ = nullptr;
    std::map<const program::Class*, callgraph::Reflection> reflection_;
    callgraph::DependencyGraph graph_{1};
    callgraph::NodeId root_{0};
    callgraph::RapidTypeAnalysis rta_;
    std::vector<const program::Method*> methods_;
    HashSet<const program::Class*> created_;
    HashSet<const program::Class*> initialised_;
    std::set<Call> exact_calls_;
    std::set<Call> virtual_calls_;
};

}  // namespace fika::upgrade
