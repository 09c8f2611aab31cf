#pragma once

#include <map>

#include "fika/evidence/findings/findings.hpp"
#include "fika/evidence/findings/fingerprint.hpp"
#include "fika/support/base/files.hpp"

namespace fika::findings {

/// One of several sites of a fingerprint.
struct Twin {
    std::string argument;  ///< A short hash of what gives the call its last argument.
    bool is_tested = false;
};

Twin twin_of(const program::Program& program, const reach::Site& site);

/// The untested sites that a team has accepted: how many of each fingerprint. One without a module is of any module.
struct Baseline {
    std::map<Fingerprint, std::size_t> counts;
    /// All sites, in order, of each fingerprint that has both tested and accepted ones. A count would not tell which.
    std::map<Fingerprint, std::vector<Twin>> twins;

    /// Accepts every site that is not covered.
    static Baseline of(const Findings& findings, const Fingerprints& fingerprints);
    /// Throws InputError for a file that is missing, damaged or of a later format.
    static Baseline read(const Path& file, const Limits& limits);

    /// The entry that applies to a site of `module`, or the site's own fingerprint if there is none.
    [[nodiscard]] Fingerprint entry_for(const Fingerprint& site, const std::string& module) const;

    /// JSON, sorted, with a line for each fingerprint.
    [[nodiscard]] std::string text() const;
};

}  // namespace fika::findings
