#pragma once

#include <optional>
#include <vector>

#include "fika/evidence/reach/site.hpp"
#include "fika/model/callgraph/edge.hpp"

namespace fika::reach {

/// What is known about a method of a dependency having run, weakest first.
enum class Evidence : std::uint8_t {
    no_path,
    reachable,      ///< A site leads to it, but none that is covered.
    site_executed,  ///< A covered site leads to it. The rest of the way is static.
    executed,       ///< A covered site calls it, and can call nothing else.
};

/// A method of a dependency on a trace.
struct Hop {
    const program::Method* method;
    callgraph::EdgeKind entered_by;
    std::optional<classfile::Offset> leaves_at;  ///< The instruction that leads to the next hop, if one does.
};

/// The way from a call site to a method, which is the last hop.
struct Trace {
    SiteId site;
    std::vector<Hop> hops;
};

}  // namespace fika::reach
