#pragma once

#include <array>

#include "fika/model/callgraph/dependency_graph.hpp"

namespace fika::callgraph {

/// Library code names a class in a literal or a string, and the JDK may load it. Most such names are only compared or
/// logged, so each that leads to a method which is not reached anyway is a blind spot and no path.
class ImplicitEntries {
public:
    explicit ImplicitEntries(const program::Program& program) : program_(program) {}

    void note(const program::Method& method, const Mention& handed_out);

    [[nodiscard]] std::vector<BlindSpot> unexplored(const DependencyGraph& graph) const;

private:
    [[nodiscard]] std::vector<const program::Method*> methods_behind(const Mention& mention) const;

    const program::Program& program_;
    std::vector<std::pair<const program::Method*, Mention>> mentions_;
    HashMap<const program::Class*, std::array<bool, 2>> seen_;  ///< By kind. The first place stands for all.
};

}  // namespace fika::callgraph
