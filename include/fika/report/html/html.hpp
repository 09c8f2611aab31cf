#pragma once

#include "fika/report/display/analysis.hpp"

namespace fika::report {

/// One file that needs nothing else: the page of src/report/html/page/, with the findings and their source as its data.
void write_html(OutputFile& file, const Analysis& analysis);

}  // namespace fika::report
