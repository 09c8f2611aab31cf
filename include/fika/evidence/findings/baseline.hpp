#pragma once

#include <map>

#include "fika/evidence/findings/fingerprint.hpp"
#include "fika/support/base/files.hpp"

namespace fika::findings {

/// The untested sites that a team has accepted: how many of each fingerprint. One without a module is of any module.
struct Baseline {
    std::map<Fingerprint, std::size_t> counts;

    /// Accepts every site that is not covered.
    static Baseline of(const reach::Sites& sites, const Fingerprints& fingerprints);
    /// Throws InputError for a file that is missing, damaged or of a later format.
    static Baseline read(const Path& file, const Limits& limits);

    /// The entry that applies to a site of `module`, or the site's own fingerprint if there is none.
    [[nodiscard]] Fingerprint entry_for(const Fingerprint& site, const std::string& module) const;

    /// JSON, sorted, with a line for each fingerprint.
    [[nodiscard]] std::string text() const;
};

}  // namespace fika::findings
