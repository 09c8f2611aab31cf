#pragma once

#include <chrono>
#include <string>

#include "fika/evidence/reach/findings.hpp"
#include "fika/features/library/answers.hpp"
#include "fika/report/terminal.hpp"

namespace fika::report {

/// All that the reports of `why` show.
struct Why {
    const reach::Findings& findings;
    const library::Answers& answers;
    const library::BlindSpots& blind_spots;
    library::Suppliers& suppliers;
};

/// A few traces for each query, and a summary of the blind spots if some query has no path. With `in_full`, all.
std::string why_text(const Why& why, const Style& style, bool in_full);
std::string why_json(const Why& why, std::span<const Diagnostic> diagnostics);

/// An OpenVEX 0.2.0 document, with one statement for each advisory.
std::string openvex(const Why& why, std::string_view tool, std::chrono::sys_seconds issued);

std::string_view word_for(library::Evidence evidence);

}  // namespace fika::report
