#pragma once

#include "fika/report/display/why.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// A few traces for each query, and a summary of the blind spots if some query has no path. With `in_full`, all.
std::string why_text(const Why& why, const Style& style, bool in_full);

}  // namespace fika::report
