#pragma once

#include <set>
#include <tuple>

#include "fika/evidence/reach/site.hpp"
#include "fika/model/callgraph/call_graph.hpp"
#include "linker.hpp"

namespace fika::library {

/// Follows calls through dependencies from chosen starts, by the rules of `Reach` but with none of its assumptions:
/// an object exists only if the code that is followed creates it.
class Walk {
public:
    /// Whether making an object leads to its `equals`, `hashCode`, `toString` and serialisation hooks.
    enum class Hooks : std::uint8_t { ignored, followed };

    Walk(const program::Program& program, const Workers& workers, Hooks hooks)
        : program_(program), workers_(workers), hooks_(hooks), linker_(program, graph_), root_(graph_.add_hub()) {}
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    void enter(const program::Method& method) { linker_.call({root_}, method); }
    void create(const program::Class& type);
    void perform(const Action& action);
    /// Starts at the covered sites, and follows them.
    void follow_covered(const callgraph::CallGraph& project, const reach::Sites& sites);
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
    void admit(const program::Class& type);

    const program::Program& program_;
    const Workers& workers_;
    Hooks hooks_;
    Graph graph_{0};
    Linker linker_;
    NodeId root_;
    std::size_t followed_ = 0;
    std::vector<const program::Method*> methods_;
    HashSet<const program::Class*> created_;
    HashSet<const program::Class*> receivers_;  ///< With their supertypes.
    HashSet<const program::Class*> initialised_;
    std::set<Call> exact_calls_;
    std::set<Call> virtual_calls_;
};

}  // namespace fika::library
