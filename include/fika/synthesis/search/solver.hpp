#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fika/evidence/reach/routes.hpp"
#include "fika/evidence/reach/site.hpp"
#include "fika/support/process/child.hpp"
#include "fika/synthesis/sequence/sequence.hpp"

namespace fika::search {

/// A site that search has not reached.
struct Problem {
    const reach::Site& site;
    /// From an entry point down to the site, which is the last step. Later attempts take other entry points.
    std::vector<reach::Step> path;
    std::string package;  ///< Of the entry point, and so of the test: `com/foo`.
    /// The sequence that came nearest, or none. It has a call of the entry point, unless it is reached from further up.
    sequence::Sequence nearest;
    /// Sequences that ran well and whose last statement yields an object of the type, which is a descriptor. Short
    /// ones come first.
    std::function<std::vector<sequence::Sequence>(std::string_view type)> objects;
    unsigned attempt = 0;  ///< How often this site was asked about before.
    process::Clock::time_point end;
};

struct Solution {
    /// They need no checking: each is run, and then minimised and proven like any other.
    std::vector<sequence::Sequence> candidates;
    /// No input takes any entry point to the site. Only a complete and exact exploration may say so.
    bool infeasible = false;
    bool worth_more_time = false;  ///< It ended at `Problem::end`.
    std::string reason;            ///< For people, if there is no candidate.
};

/// Many threads may call it at once.
using Solver = std::function<Solution(const Problem&)>;

}  // namespace fika::search
