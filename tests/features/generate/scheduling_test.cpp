#include "scheduling.hpp"

#include <gmock/gmock.h>

namespace fika::generate {
namespace {

using namespace std::chrono_literals;

std::pair<std::size_t, process::Clock::duration> turn_of(const std::vector<std::size_t>& sizes,
                                                         std::chrono::seconds left) {
    const Turn turn = next_turn(sizes, left);
    return {turn.position, turn.time};
}

TEST(Scheduling, TheLastModuleGetsAllThatIsLeft) {
    EXPECT_THAT(turn_of({7}, 600s), testing::Pair(0, 600s));
    EXPECT_THAT(turn_of({7}, 2s), testing::Pair(0, 2s));
}

TEST(Scheduling, TheSmallestGoesFirstWithAMinimumAndItsShareOfTheRest) {
    // Each gets 15 s, and the smaller a quarter of the other 80.
    EXPECT_THAT(turn_of({30, 10}, 110s), testing::Pair(1, 35s));
}

TEST(Scheduling, TooLittleTimeGoesToTheLargestModules) {
    EXPECT_THAT(turn_of({30, 10, 5, 5, 1}, 38s), testing::Pair(1, 17s));
    EXPECT_THAT(turn_of({30, 10, 5, 5, 1}, 20s), testing::Pair(0, 20s));
}

TEST(Scheduling, ShardsAreDisjointAndAboutEqual) {
    const std::vector<std::size_t> sizes{1, 5, 2, 2};
    EXPECT_THAT(shard_of(sizes, {0, 2}), testing::ElementsAre(false, true, false, false));
    EXPECT_THAT(shard_of(sizes, {1, 2}), testing::ElementsAre(true, false, true, true));
    EXPECT_THAT(shard_of(sizes, {7, 9}), testing::Each(false));
}

}  // namespace
}  // namespace fika::generate
