#pragma once

#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/findings/findings.hpp"

namespace fika::report {

/// A summary in GitHub's and GitLab's dialect. It always fits a comment on a pull request, which takes 65,536 bytes.
std::string markdown_summary(const findings::Findings& findings, const findings::Outcome& gates,
                             std::span<const Diagnostic> diagnostics);

}  // namespace fika::report
