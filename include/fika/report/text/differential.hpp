#pragma once

#include "fika/report/display/differential.hpp"
#include "fika/report/display/names.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// One example for each of the first few calls that differ, or with `in_full` for all.
std::string differential_text(const DifferentialReport& report, std::span<const Note> files, const Style& style,
                              bool in_full);

}  // namespace fika::report
