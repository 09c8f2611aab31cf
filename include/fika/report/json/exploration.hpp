#pragma once

#include "fika/report/display/exploration.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

/// exploration.json.
std::string exploration_json(const program::Program& program, std::span<const symbolic::Exploration> explorations,
                             std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
