#pragma once

#include "fika/report/display/selection.hpp"

namespace fika::report {

std::string selection_json(const Selected& selected, std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
