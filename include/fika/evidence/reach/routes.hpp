#pragma once

#include <span>
#include <vector>

#include "fika/model/callgraph/edge.hpp"
#include "fika/model/program/class.hpp"
#include "fika/support/base/context.hpp"

namespace fika::callgraph {
class CallGraph;
}

namespace fika::reach {

class EntryPoints;

/// A method on a path, and how it leads to the next.
struct Step {
    program::MethodId method;
    program::CodeLocation at;  ///< In `method`, or in the body of one of its lambdas.
    callgraph::EdgeKind kind = callgraph::EdgeKind::direct;
};

/// How a test can get to each of some methods: one shortest path from each nearest entry point.
class Routes {
public:
    Routes(const callgraph::CallGraph& graph, std::span<const program::MethodId> goals, const Context& context);

    /// Shortest path first, then by name. Only `goal` itself, if that is an entry point.
    [[nodiscard]] std::span<const program::MethodId> entry_points(program::MethodId goal) const;

    /// The path from `entry_points(goal)[index]`, up to but without `goal`.
    [[nodiscard]] std::vector<Step> steps(program::MethodId goal, std::size_t index) const;

    /// Whether there are more entry points than the limit on paths lets it keep.
    [[nodiscard]] bool truncated(program::MethodId goal) const;

private:
    class Roots;
    class Search;
    using TreeId = Id<struct TreeTag>;

    /// The result of one reverse search. Each node leads to its parent, and node 0 is where the search began.
    struct Tree {
        struct Node {
            Step step;
            std::uint32_t parent = 0;
        };
        std::vector<Node> nodes;
        std::vector<program::MethodId> entry_points;
        std::vector<std::uint32_t> entry_nodes;
        bool truncated = false;
    };

    /// A method with only one caller needs no search of its own: its paths are its caller's, one step longer.
    struct Link {
        TreeId tree;
        Step from_only_caller;
    };

    void link_to_tree(const callgraph::CallGraph& graph, const EntryPoints& entry_points, program::MethodId goal,
                      Roots& roots);

    IdVector<program::MethodId, Link> links_;
    std::vector<Tree> trees_;
};

}  // namespace fika::reach
