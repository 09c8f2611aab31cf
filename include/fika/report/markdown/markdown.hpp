#pragma once

#include "fika/report/display/analysis.hpp"

namespace fika::report {

/// A summary in GitHub's and GitLab's dialect. It always fits a comment on a pull request, which takes 65,536 bytes.
void write_markdown(OutputFile& file, const Analysis& analysis);

}  // namespace fika::report
