#pragma once

#include "fika/report/display/differential.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

std::string differential_json(const DifferentialReport& report, std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
