#pragma once

#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/findings/findings.hpp"
#include "fika/report/display/gates.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// A line for each gate that passed.
std::string passed_gates_text(const findings::Outcome& outcome, const reach::Tally& total, const Style& style);
/// For each that failed: why, the sites, and what to do.
std::string failed_gates_text(const findings::Outcome& outcome, const findings::Findings& findings, const Style& style);

}  // namespace fika::report
