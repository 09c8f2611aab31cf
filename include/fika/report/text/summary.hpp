#pragma once

#include <span>
#include <string>
#include <vector>

#include "fika/report/display/summary.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// Fits a screen: totals, the dependencies with most untested calls, the first such calls, and the files written.
std::string summary_text(const Summary& summary, const Style& style);

/// The paragraph that ends a summary.
std::string written_files(std::span<const Note> files, const Style& style);

}  // namespace fika::report
