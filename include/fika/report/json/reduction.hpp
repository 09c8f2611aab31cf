#pragma once

#include "fika/report/display/reduction.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

/// Sources are named as seen from `root`.
std::string reduction_json(const reduce::Reduction& reduction, const Path& root,
                           std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
