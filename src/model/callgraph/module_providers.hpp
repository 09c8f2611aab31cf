#pragma once

#include <string>
#include <utility>
#include <vector>

#include "fika/model/program/program.hpp"

namespace fika::callgraph {

/// Each service and provider that a `module-info.class` declares. None unless the project is a module itself, since
/// the JVM reads them only on the module path.
std::vector<std::pair<std::string, std::string>> module_providers(const program::Program& program,
                                                                  const Context& context);

}  // namespace fika::callgraph
