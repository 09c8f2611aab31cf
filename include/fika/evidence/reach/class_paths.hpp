#pragma once

#include <vector>

#include "fika/model/callgraph/dependency_graph.hpp"

namespace fika::reach {

using callgraph::ClassPath;

/// The distinct class paths of the modules, without what only their tests use.
std::vector<ClassPath> class_paths_of(const program::Program& program);

}  // namespace fika::reach
