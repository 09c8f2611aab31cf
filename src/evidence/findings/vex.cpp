#include "fika/evidence/findings/vex.hpp"

#include <algorithm>

namespace fika::findings {

VexVerdict judge_advisory(const AdvisoryEvidence& evidence, std::span<const callgraph::BlindSpot> blind_spots) {
    if (evidence.is_reached) {
        return {evidence.presence == Presence::may_ship ? VexStatus::affected : VexStatus::under_investigation,
                evidence.presence == Presence::provided ? VexReason::provided : VexReason::reached};
    }
    if (evidence.has_namesake) return {VexStatus::under_investigation, VexReason::namesake};

    // Whoever misses a class, it may be of the library in question, or of one that needs that library.
    const bool is_absent = evidence.presence == Presence::absent;
    const auto could_hide_it = [&](const callgraph::BlindSpot& spot) {
        using Kind = callgraph::BlindSpot::Kind;
        return !is_absent || spot.kind == Kind::no_class_path || spot.kind == Kind::missing_class;
    };
    if (std::ranges::any_of(blind_spots, could_hide_it))
        return {VexStatus::under_investigation, VexReason::blind_spots};
    return {VexStatus::not_affected, is_absent ? VexReason::not_present : VexReason::not_in_execute_path};
}

}  // namespace fika::findings
