#pragma once

#include <span>
#include <string>

#include "fika/features/library/upgrade.hpp"
#include "fika/report/terminal.hpp"

namespace fika::report {

/// Fits a screen: the breaks, then the changes that no test reaches, then the rest.
std::string upgrade_text(const library::Upgrade& upgrade, const reach::Sites& sites, const Style& style);
std::string upgrade_json(const library::Upgrade& upgrade, const callgraph::CallGraph& graph, const reach::Sites& sites,
                         std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
