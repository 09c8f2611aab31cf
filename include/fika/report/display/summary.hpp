#pragma once

#include "fika/evidence/findings/checks.hpp"
#include "fika/evidence/findings/findings.hpp"
#include "fika/report/display/notes.hpp"

namespace fika::report {

struct Summary {
    const findings::Findings& findings;
    std::vector<Note> inputs;
    std::vector<Note> files;
    findings::Outcome gates;
    bool is_of_a_change = false;  ///< Whether the calls that a change does not affect are left out.
};

/// Most untested calls first, then by name.
std::vector<reach::DependencyId> ranked_dependencies(const reach::Attribution& attribution);

/// Certainly untested calls before doubtful ones, and those that a test can reach before the rest.
std::vector<reach::SiteId> ranked_untested(const findings::Findings& findings, std::size_t most = SIZE_MAX);

}  // namespace fika::report
