#pragma once

#include "fika/report/display/summary.hpp"

namespace fika::report {

std::string summary_json(const Summary& summary, std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
