#include "misses.hpp"

namespace fika::generate {

void note_setback(Goal& goal, const Guide& guide, const sequence::SequenceRun& run) {
    using End = sequence::SequenceRun::End;
    if (is_clean(run) || run.end == End::abandoned || (run.end == End::invalid && run.side_effect.empty())) return;
    const double fitness = guide.fitness(run.trace);
    if (fitness >= goal.setback.fitness) return;
    if (!run.side_effect.empty()) {
        goal.setback = {Miss::side_effect, run.side_effect, fitness};
    } else {
        goal.setback = {Miss::hangs, run.failure.empty() ? run.problem : run.failure.front().type, fitness};
    }
}

SiteResult explain_miss(Campaign& campaign, Goal& goal) {
    SiteResult result{.site = goal.site, .miss = goal.setback.miss, .detail = goal.setback.detail};
    if (goal.setback.fitness == 0 || !goal.guide) return result;
    const std::vector<Guide::Approach> approaches = goal.guide->approaches(campaign.archive, 1);
    const Guide::Approach nearest = approaches.empty() ? Guide::Approach() : approaches.front();
    if (goal.setback.fitness < nearest.fitness) return result;
    result = {.site = goal.site, .miss = Miss::not_entered};
    if (nearest.milestone == nullptr) return result;

    const Archive::Slot& slot = campaign.archive[nearest.milestone->probe];
    const worker::Probe& probe = campaign.probes.probes[nearest.milestone->probe];
    const bool went_there = probe.kind == worker::Probe::Kind::branch && slot.distance == 0;
    result.nearest = {probe.at.method, went_there ? probe.target : probe.at.offset};
    if (probe.kind == worker::Probe::Kind::site) {
        result.miss = slot.distance == worker::Trace::landed_in_stand_in ? Miss::stand_in
                      : slot.distance == worker::Trace::null_receiver    ? Miss::null_receiver
                      : slot.distance == worker::Trace::not_linked       ? Miss::not_linked
                                                                         : Miss::out_of_time;
    } else if (slot.distance > 0) {
        result.miss = Miss::condition;
    } else if (nearest.milestone->obstacle == Obstacle::handler) {
        result.miss = Miss::no_exception;
    } else if (nearest.milestone->obstacle == Obstacle::dynamic && slot.shortest->thrown.empty()) {
        result.miss = Miss::not_called;
    } else {
        result.miss = Miss::exception;
        result.detail = slot.shortest->thrown;
    }
    return result;
}

}  // namespace fika::generate
