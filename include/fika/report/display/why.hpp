#pragma once

#include <string>

#include "fika/evidence/findings/findings.hpp"
#include "fika/features/library/answers.hpp"

namespace fika::report {

/// All that the reports of `why` show.
struct Why {
    const findings::Findings& findings;
    const library::Answers& answers;
    const library::BlindSpots& blind_spots;
    library::Suppliers& suppliers;
};

std::string_view word_for(library::Evidence evidence);

}  // namespace fika::report
