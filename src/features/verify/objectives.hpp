#pragma once

#include "fika/features/verify/verification.hpp"

namespace fika::verify {

/// What one record asks a test to do: come from an entry point to the untested sites of one target in one caller.
struct Objective {
    program::MethodId entry_point;
    program::MethodId caller;
    std::span<const reach::SiteId> sites;
};

/// One for each record, in their order.
std::vector<Objective> objectives_of(const excerpts::Records& records);

/// From the entry point down to the first site, which is the last step.
std::vector<reach::Step> path_of(const Objective& objective, const findings::Findings& findings);

Progress progress_towards(const Objective& objective, const proof::TestProof& test, const findings::Findings& findings);

/// For a test that names no objective: towards the one that it came nearest to. Nothing if it entered no path.
std::optional<Progress> best_progress(std::span<const Objective> objectives, const proof::TestProof& test,
                                      const findings::Findings& findings);

}  // namespace fika::verify
