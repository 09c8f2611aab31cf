#pragma once

#include <map>

#include "fika/evidence/findings/fingerprint.hpp"
#include "fika/support/base/files.hpp"

namespace fika::findings {

/// The untested sites that a team has accepted: how many of each fingerprint.
struct Baseline {
    std::map<Fingerprint, std::size_t> counts;

    /// Accepts every site that is not covered.
    static Baseline of(const reach::Sites& sites, const Fingerprints& fingerprints);
    /// Throws InputError for a file that is missing, damaged or of a later format.
    static Baseline read(const Path& file, const Limits& limits);

    /// JSON, sorted, with a line for each fingerprint.
    [[nodiscard]] std::string text() const;
};

}  // namespace fika::findings
