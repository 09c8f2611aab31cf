#pragma once

#include <string>
#include <vector>

#include "fika/evidence/reach/site.hpp"
#include "fika/model/callgraph/call_graph.hpp"

namespace fika::findings {

/// What stays the same about a site from one build to the next: it has no line, offset, version or number that a
/// compiler chose. Calls of one target in one method share it. Users commit these texts, so their form is fixed.
struct Fingerprint {
    std::string caller;  ///< `a.B.run(int)`, `a.B.<init>`, or in an anonymous class `a.B.run(int).{Runnable}.run()`.
    std::string target;  ///< `c.D.send(java.lang.String)`.
    std::string module;  ///< Empty unless another module has a class of the caller's name.

    auto operator<=>(const Fingerprint&) const = default;
};

using Fingerprints = IdVector<reach::SiteId, Fingerprint>;

Fingerprints fingerprint_sites(const callgraph::CallGraph& graph, const reach::Sites& sites, const Workers& workers);

/// `9f3c51d2a07b44e1:2`: a hash of the site's fingerprint, and its place among the sites that share that.
IdVector<reach::SiteId, std::string> digests(const Fingerprints& fingerprints);

}  // namespace fika::findings
