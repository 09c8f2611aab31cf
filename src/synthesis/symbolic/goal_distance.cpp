#include "goal_distance.hpp"

#include <algorithm>

namespace fika::symbolic {
namespace {

constexpr unsigned cost_of_call = 100;

/// The least distance among the instructions that can follow, handlers included.
unsigned least_after(const Routine& routine, const std::vector<unsigned>& distances, std::uint32_t pc) {
    const Step& step = routine.steps[pc];
    // The targets of `ret` are not computed.
    if (step.opcode == Opcode::ret) return *std::ranges::min_element(distances);
    unsigned least = falls_through(step.opcode) ? distances[pc + 1] : GoalDistance::unreachable;
    if (is_jump(step.opcode) || is_switch(step.opcode)) least = std::min(least, distances[step.operand]);
    for (const classfile::SwitchCase& each : step.cases) least = std::min(least, distances[each.target]);
    for (const Catch& each : routine.catches) {
        if (each.covers(pc)) least = std::min(least, distances[each.handler]);
    }
    return least;
}

}  // namespace

const std::vector<unsigned>& GoalDistance::distances(const Routine& routine) {
    const auto [position, is_new] = distances_.try_emplace(routine.id);
    std::vector<unsigned>& found = position->second;
    if (!is_new) return found;
    for (const Goal::Waypoint& waypoint : goal_->waypoints) {
        if (waypoint.at.method != routine.method->id) continue;
        found.resize(routine.steps.size(), unreachable);
        const auto step = std::ranges::find(routine.steps, waypoint.at.offset, &Step::offset);
        if (step != routine.steps.end()) found[step - routine.steps.begin()] = waypoint.calls_left * cost_of_call;
    }
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t pc = found.size(); pc-- > 0;) {
            const unsigned through = least_after(routine, found, pc) + 1;
            changed = changed || through < found[pc];
            found[pc] = std::min(found[pc], through);
        }
    }
    return found;
}

unsigned GoalDistance::of(const State& state) {
    if (!goal_) return 0;
    // A caller's waypoint is spent once the method that it leads to has been entered.
    bool is_past_waypoint = false;
    for (auto frame = state.frames.rbegin(); frame != state.frames.rend(); ++frame) {
        if (!frame->routine->in_project() || frame->phase == Phase::set_up) continue;
        const std::vector<unsigned>& known = distances(*frame->routine);
        if (known.empty()) continue;
        const unsigned left = is_past_waypoint ? least_after(*frame->routine, known, frame->pc) : known[frame->pc];
        if (left < unreachable) return left;
        is_past_waypoint = true;
    }
    return is_past_waypoint ? unreachable : unreachable / 2;
}

bool GoalDistance::is_hopeless(const State& state) {
    return goal_ && goal_->mode >= Goal::Mode::require && of(state) == unreachable;
}

}  // namespace fika::symbolic
