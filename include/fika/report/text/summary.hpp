#pragma once

#include "fika/report/display/analysis.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// Fits a screen: totals, the modules and dependencies with most untested calls, what to test next, and the files.
std::string summary_text(const Analysis& analysis, const Style& style);

/// For each gate that failed: why, the sites, and what to do.
std::string failed_gates_text(const Analysis& analysis, const Style& style);

/// The paragraph that ends a summary.
std::string written_files(std::span<const Note> files, const Style& style);

}  // namespace fika::report
