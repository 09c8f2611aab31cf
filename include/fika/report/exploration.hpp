#pragma once

#include "fika/report/terminal.hpp"
#include "fika/support/base/diagnostics.hpp"
#include "fika/synthesis/symbolic/exploration.hpp"

namespace fika::report {

/// exploration.json.
std::string exploration_json(const program::Program& program, std::span<const symbolic::Exploration> explorations,
                             std::span<const Diagnostic> diagnostics);

/// For each method: its findings, its first other paths, and what was left out. `in_full` leaves out no path.
std::string exploration_text(const program::Program& program, std::span<const symbolic::Exploration> explorations,
                             const std::optional<symbolic::Goal>& goal, const Style& style, bool in_full);

}  // namespace fika::report
