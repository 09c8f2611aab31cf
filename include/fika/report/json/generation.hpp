#pragma once

#include "fika/report/display/generation.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

std::string generation_json(const GenerationReport& report, std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
