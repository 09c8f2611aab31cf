#pragma once

#include "fika/gate/checks.hpp"
#include "fika/reach/findings.hpp"

namespace fika::report {

/// A summary in GitHub's and GitLab's dialect. It always fits a comment on a pull request, which takes 65,536 bytes.
std::string markdown_summary(const reach::Findings& findings, const gate::Outcome& gates,
                             std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
