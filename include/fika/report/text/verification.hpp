#pragma once

#include "fika/report/display/notes.hpp"
#include "fika/report/display/verification.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// The totals, and why each scenario that is not proven is not: the first few, or all if `verbose`.
std::string verification_text(const verify::Verification& verification, const findings::Findings& findings,
                              std::span<const Note> files, const Style& style, bool verbose);

}  // namespace fika::report
