#pragma once

#include "fika/report/display/upgrade.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// Fits a screen: the breaks, then the changes that no test reaches, then the rest.
std::string upgrade_text(const upgrade::Upgrade& upgrade, const reach::Sites& sites, const Style& style);

}  // namespace fika::report
