#include "fika/evidence/findings/vex.hpp"

#include <algorithm>

namespace fika::findings {

VexVerdict judge_advisory(const AdvisoryEvidence& evidence, std::span<const callgraph::BlindSpot> blind_spots) {
    const auto doubtful = [](VexReason reason) { return VexVerdict{VexStatus::under_investigation, reason}; };
    if (evidence.is_reached) {
        if (evidence.presence == Presence::may_ship) return {VexStatus::affected, VexReason::reached};
        if (evidence.presence == Presence::uncertain) return doubtful(VexReason::uncertain_scope);
        return doubtful(evidence.presence == Presence::provided ? VexReason::provided : VexReason::reached);
    }
    if (evidence.has_namesake) return doubtful(VexReason::namesake);
    if (evidence.has_unread_copy) return doubtful(VexReason::unread_copy);
    if (evidence.has_gap) return doubtful(VexReason::gaps);

    // Where a class path may lack something, a missing class may be of the library in question, or of one that needs
    // it.
    const bool is_absent = evidence.presence == Presence::absent;
    const auto could_hide_it = [&](const callgraph::BlindSpot& spot) {
        using Kind = callgraph::BlindSpot::Kind;
        return !is_absent || spot.kind == Kind::no_class_path ||
               (spot.kind == Kind::missing_class && !evidence.contents_are_known);
    };
    if (std::ranges::any_of(blind_spots, could_hide_it)) return doubtful(VexReason::blind_spots);
    return {VexStatus::not_affected, is_absent ? VexReason::not_present : VexReason::not_in_execute_path};
}

}  // namespace fika::findings
