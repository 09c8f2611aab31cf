#include "frontier.hpp"

#include <algorithm>

namespace fika::symbolic {
namespace {

/// How many instructions nearer to the goal make up for one more visit.
constexpr std::uint64_t weight_of_visit = 40;
constexpr unsigned farthest_weighed = 1000;

std::size_t bytes_of(const State& state) {
    constexpr std::size_t unshared_objects = 4096;
    return sizeof(State) + unshared_objects + state.frames.size() * sizeof(Frame) + state.heap.size() +
           (state.slots.size() + 4 * state.path.conditions().size()) * sizeof(Term) +
           state.globals.size() * sizeof(Ref);
}

}  // namespace

void Frontier::add(State state) {
    const bool is_grouped = m_.query.order == Order::coverage;
    const std::uint64_t key = is_grouped ? state.fork_key : 0;
    const unsigned distance = is_grouped ? std::min(m_.goal_distance.of(state), farthest_weighed) : 0;
    auto group =
        std::ranges::find_if(groups_, [&](const Group& each) { return each.key == key && each.distance == distance; });
    if (group == groups_.end()) group = groups_.insert(group, Group{key, distance, state.forked_in_library, {}});
    auto position = group->states.end();
    if (is_grouped)
        position =
            std::ranges::upper_bound(group->states, state.depth, {}, [](const auto& each) { return each->depth; });
    ++size_;
    bytes_ += bytes_of(state);
    group->states.insert(position, std::make_unique<State>(std::move(state)));
}

std::vector<Frontier::Group>::iterator Frontier::most_promising() {
    return std::ranges::min_element(groups_, {}, [&](const Group& group) {
        const unsigned* visits = lookup(m_.visits, group.key);
        const std::uint64_t count = visits != nullptr ? *visits : 0;
        return (group.in_library ? 2 * count + 1 : count) * weight_of_visit + group.distance;
    });
}

State Frontier::take() {
    const auto group = most_promising();
    std::size_t at = m_.query.order == Order::depth_first ? group->states.size() - 1 : 0;
    // Hard branches may lie behind many rounds of a loop, so every second choice may take a deep path.
    if (m_.query.order == Order::coverage && ++taken_ % 2 == 0)
        at = (taken_ * 0x9E3779B9U >> 8U) % group->states.size();
    State state = std::move(*group->states[at]);
    group->states.erase(group->states.begin() + static_cast<std::ptrdiff_t>(at));
    ++m_.visits[group->key];
    if (group->states.empty()) groups_.erase(group);
    --size_;
    bytes_ -= bytes_of(state);
    return state;
}

}  // namespace fika::symbolic
