#pragma once

#include "comparison.hpp"

namespace fika::upgrade {

/// The methods of dependencies that the JDK or a container calls with no call site, such as those of a provider, a
/// filter or an auto-configuration. `graph` is of the program of `version`, while `class_path` may be of the other.
std::vector<const program::Method*> started_by_containers(const Version& version, const callgraph::CallGraph& graph,
                                                          const reach::ClassPath& class_path, const Context& context);

}  // namespace fika::upgrade
