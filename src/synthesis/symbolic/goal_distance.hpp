#pragma once

#include "state.hpp"

namespace fika::symbolic {

/// How far a path is from the goal, by the control flow of the methods that lead there.
class GoalDistance {
public:
    static constexpr unsigned unreachable = 1U << 20U;

    explicit GoalDistance(const std::optional<Goal>& goal) : goal_(goal) {}

    /// In instructions, and more for each call still to be made. 0 without a goal.
    unsigned of(const State& state);
    /// Whether the goal's mode lets the path be dropped.
    bool is_hopeless(const State& state);

private:
    /// By instruction. Empty for a method without a waypoint.
    const std::vector<unsigned>& distances(const Routine& routine);

    const std::optional<Goal>& goal_;
    std::map<std::uint32_t, std::vector<unsigned>> distances_;
};

}  // namespace fika::symbolic
