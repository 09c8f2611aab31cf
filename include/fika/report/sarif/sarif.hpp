#pragma once

#include "fika/report/display/analysis.hpp"

namespace fika::report {

/// SARIF 2.1.0 with a result for each untested site, within the limits of GitHub's code scanning.
/// Results that do not fit, and files that cannot be placed, are diagnostics.
void write_sarif(OutputFile& file, const Analysis& analysis);

}  // namespace fika::report
