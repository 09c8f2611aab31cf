#pragma once

#include "fika/evidence/findings/findings.hpp"
#include "fika/model/dataflow/body.hpp"

namespace fika::search {

/// The first thing that has to go right on the shortest way to a site.
enum class Obstacle : std::uint8_t {
    none,
    branch,
    handler,  ///< Something has to throw.
    dynamic,  ///< A call has to go to one method of several, or somebody has to call back.
};

struct Distance {
    static constexpr float unreachable = 1e9F;

    float value = unreachable;  ///< Each branch counts 1, and the site itself is at 1.
    Obstacle obstacle = Obstacle::none;
    std::uint16_t catch_type = 0;  ///< Of the first handler on the way, if that is in this method.
};

/// How far each instruction of a method is from a site.
struct MethodDistances {
    const program::Method* method;
    dataflow::Body body;
    std::vector<Distance> from;
};

/// For the site's methods, those on its first few paths, and the other callers that are nearest. Nearest first.
/// Methods that `view` does not see are left out.
std::vector<MethodDistances> distances_to(const reach::Site& site, const findings::Findings& findings,
                                          const program::Program& view);

}  // namespace fika::search
