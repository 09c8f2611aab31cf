#pragma once

#include "fika/features/verify/verification.hpp"

namespace fika::verify {

/// From the entry point down to the first site, which is the last step.
std::vector<reach::Step> path_of(const Aim& aim, const findings::Findings& findings);

Progress progress_towards(const Aim& aim, const proof::TestProof& test, const findings::Findings& findings);

/// For a test that names no aim: towards the one that it came nearest to. Nothing if it entered no path.
std::optional<Progress> best_progress(std::span<const Aim> aims, const proof::TestProof& test,
                                      const findings::Findings& findings);

}  // namespace fika::verify
