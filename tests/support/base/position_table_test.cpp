#include "fika/support/base/position_table.hpp"

#include <gtest/gtest.h>

namespace fika {
namespace {

TEST(PositionTable, FindsNothingWhenEmpty) {
    EXPECT_EQ(PositionTable().find(7, [](std::size_t) { return true; }), std::nullopt);
}

TEST(PositionTable, KeepsCollidingItemsApartAsItGrows) {
    // Few hashes, all near the end of the slots, so that probes are long and wrap around.
    const auto hash_of = [](std::uint32_t item) { return UINT32_MAX - item % 5; };
    PositionTable table;
    for (std::uint32_t item = 0; item < 300; ++item) table.add(hash_of(item), item);
    for (std::uint32_t item = 0; item < 310; ++item) {
        const auto found = table.find(hash_of(item), [&](std::size_t position) { return position == item; });
        EXPECT_EQ(found.value_or(UINT32_MAX), item < 300 ? item : UINT32_MAX);
    }
}

}  // namespace
}  // namespace fika
