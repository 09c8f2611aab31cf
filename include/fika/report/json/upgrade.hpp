#pragma once

#include "fika/report/display/upgrade.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

std::string upgrade_json(const upgrade::Upgrade& upgrade, const callgraph::CallGraph& graph, const reach::Sites& sites,
                         std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
