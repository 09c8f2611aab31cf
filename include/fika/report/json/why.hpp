#pragma once

#include "fika/report/display/why.hpp"

namespace fika::report {

std::string why_json(const Why& why, std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
