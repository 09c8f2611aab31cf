#pragma once

#include "fika/evidence/findings/findings.hpp"

namespace fika::report {

/// A path as a report shows it.
struct Trail {
    struct Stop {
        program::MethodId method;
        std::optional<classfile::Line> line;
        callgraph::EdgeKind kind = callgraph::EdgeKind::direct;  ///< How it leads to the next.
        std::size_t skipped_after = 0;                           ///< Where the middle of a long path is left out.
    };

    std::vector<Stop> stops;  ///< From the entry point to the site's method, which is at the site's line.
};

struct TrailLimits {
    std::size_t paths;
    std::size_t stops;  ///< Over all paths. The shortest is always kept, and is cut to fit.
};

/// The shortest paths to a site, each from another entry point.
std::vector<Trail> trails_to(const findings::Findings& findings, const reach::Site& site, TrailLimits limits);

/// What a method does to get to the next: `calls`.
std::string_view verb_for(callgraph::EdgeKind kind);

}  // namespace fika::report
