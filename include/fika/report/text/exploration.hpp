#pragma once

#include "fika/report/display/exploration.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// For each method: its findings, its first other paths, and what was left out. `in_full` leaves out no path.
std::string exploration_text(const program::Program& program, const explore::Result& result, const Style& style,
                             bool in_full);

}  // namespace fika::report
