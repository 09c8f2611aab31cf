#pragma once

#include "fika/evidence/findings/findings.hpp"

namespace fika::findings {

/// A path as a report shows it.
struct ShownPath {
    struct Stop {
        program::MethodId method;
        std::optional<classfile::Line> line;
        callgraph::EdgeKind kind = callgraph::EdgeKind::direct;  ///< How it leads to the next.
        std::size_t skipped_after = 0;                           ///< Where the middle of a long path is left out.
    };

    std::vector<Stop> stops;  ///< From the entry point to the site's method, which is at the site's line.
};

struct PathLimits {
    std::size_t paths;
    std::size_t stops;  ///< Over all paths. The shortest is always kept, and is cut to fit.
};

/// The shortest paths to a site, each from another entry point.
std::vector<ShownPath> paths_to(const Findings& findings, const reach::Site& site, PathLimits limits);

}  // namespace fika::findings
