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

/// A method with accepted calls, as it is known again under another name.
struct KnownMethod {
    std::string caller;
    std::string module;  ///< Empty without a build.
    std::string code;    ///< A hash of what it does.
};

/// The untested sites that a team has accepted: how many of each fingerprint. One without a module is of any module.
struct Baseline {
    std::map<Fingerprint, std::size_t> counts;
    /// All sites, in order, of each fingerprint that has both tested and accepted ones. A count would not tell which.
    std::map<Fingerprint, std::vector<Twin>> twins;
    std::vector<KnownMethod> methods;  ///< Sorted. A file need not have any.

    /// Accepts every site that is not covered.
    static Baseline of(const Findings& findings, const Fingerprints& fingerprints);
    /// Throws InputError for a file that is missing, damaged or of a later format.
    static Baseline read(const Path& file, const Limits& limits);

    /// The entry that applies to a site of `module`, or the site's own fingerprint if there is none.
    [[nodiscard]] Fingerprint entry_for(const Fingerprint& site, const std::string& module) const;

    /// Forgets the methods that make these calls.
    void drop_callers(const Fingerprints& calls);

    /// JSON, sorted, with a line for each fingerprint.
    [[nodiscard]] std::string text() const;
};

}  // namespace fika::findings
