#pragma once

#include "fika/report/display/selection.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// The first few of each list. With `in_full`, all.
std::string selection_text(const Selected& selected, const Style& style, bool in_full);

}  // namespace fika::report
