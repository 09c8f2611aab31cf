#pragma once

#include "fika/features/verify/verification.hpp"
#include "fika/report/summary.hpp"

namespace fika::report {

/// verification.json.
std::string verification_json(const verify::Verification& verification, const reach::Findings& findings,
                              std::span<const Diagnostic> diagnostics);

/// The totals, and why each scenario that is not proven is not: the first few, or all if `verbose`.
std::string verification_text(const verify::Verification& verification, const reach::Findings& findings,
                              std::span<const Note> files, const Style& style, bool verbose);

}  // namespace fika::report
