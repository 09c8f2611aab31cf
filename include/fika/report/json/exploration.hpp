#pragma once

#include "fika/report/display/exploration.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

/// exploration.json.
std::string exploration_json(const program::Program& program, const explore::Result& result,
                             std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
