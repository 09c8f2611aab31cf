#pragma once

#include "fika/report/display/verification.hpp"
#include "fika/support/base/diagnostics.hpp"

namespace fika::report {

/// verification.json.
std::string verification_json(const verify::Verification& verification, const findings::Findings& findings,
                              std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
