#include "misses.hpp"

namespace fika::generate {

void note_failure(Goal& goal, const search::Guide& guide, const SequenceRun& run) {
    using End = SequenceRun::End;
    if (search::is_clean(run) || run.end == End::abandoned || (run.end == End::invalid && run.side_effect.empty()))
        return;
    const double fitness = guide.fitness(run.trace);
    if (fitness >= goal.failure.fitness) return;
    if (!run.side_effect.empty()) {
        goal.failure = {Miss::side_effect, run.side_effect, fitness};
    } else {
        goal.failure = {Miss::hangs, run.failure.empty() ? run.problem : run.failure.front().type, fitness};
    }
}

SiteResult explain_miss(SearchState& state, Goal& goal) {
    SiteResult result{.site = goal.site, .miss = goal.failure.miss, .detail = goal.failure.detail};
    if (goal.failure.fitness == 0 || !goal.guide) return result;
    const std::vector<search::Guide::Approach> approaches = goal.guide->approaches(state.archive, 1);
    const search::Guide::Approach nearest = approaches.empty() ? search::Guide::Approach() : approaches.front();
    if (goal.failure.fitness < nearest.fitness) return result;
    result = {.site = goal.site, .miss = Miss::not_entered};
    if (nearest.waypoint == nullptr) return result;

    const search::Archive::Slot& slot = state.archive[nearest.waypoint->probe];
    const worker::Probe& probe = state.probes.probes[nearest.waypoint->probe];
    const bool went_there = probe.kind == worker::Probe::Kind::branch && slot.distance == 0;
    result.nearest = {probe.at.method, went_there ? probe.target : probe.at.offset};
    if (probe.kind == worker::Probe::Kind::site) {
        result.miss = slot.distance == worker::Trace::landed_in_stand_in ? Miss::stand_in
                      : slot.distance == worker::Trace::null_receiver    ? Miss::null_receiver
                      : slot.distance == worker::Trace::not_linked       ? Miss::not_linked
                                                                         : Miss::out_of_time;
    } else if (slot.distance > 0) {
        result.miss = Miss::condition;
    } else if (nearest.waypoint->obstacle == search::Obstacle::handler) {
        result.miss = Miss::no_exception;
    } else if (nearest.waypoint->obstacle == search::Obstacle::dynamic && slot.shortest->thrown.empty()) {
        result.miss = Miss::not_called;
    } else {
        result.miss = Miss::exception;
        result.detail = slot.shortest->thrown;
    }
    return result;
}

}  // namespace fika::generate
