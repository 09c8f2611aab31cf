#include "fika/features/generate/covering_array.hpp"

#include <bit>
#include <set>

#include "helpers/property.hpp"

namespace fika::generate {
namespace {

using Rows = std::vector<std::vector<unsigned>>;

/// By brute force: each set of so many columns shows as many distinct combinations as there can be.
bool covers(const Rows& rows, const std::vector<unsigned>& sizes, unsigned strength) {
    for (unsigned columns = 0; columns < 1U << sizes.size(); ++columns) {
        if (static_cast<std::size_t>(std::popcount(columns)) != std::min<std::size_t>(strength, sizes.size())) continue;
        std::set<std::vector<unsigned>> shown;
        for (std::vector<unsigned> row : rows) {
            for (std::size_t at = 0; at < sizes.size(); ++at) {
                if (row.size() != sizes.size() || row[at] >= sizes[at]) return false;
                if ((columns >> at & 1U) == 0) row[at] = 0;
            }
            shown.insert(row);
        }
        std::size_t possible = 1;
        for (std::size_t at = 0; at < sizes.size(); ++at) possible *= (columns >> at & 1U) != 0 ? sizes[at] : 1;
        if (shown.size() != possible) return false;
    }
    return true;
}

TEST(CoveringArray, CoversEveryCombinationOfItsStrength) {
    EXPECT_TRUE(test::holds(200, [] {
        const auto strength = static_cast<unsigned>(1 + test::any_below(6));
        std::vector<unsigned> sizes(test::any_below(8));
        for (unsigned& size : sizes)
            size = static_cast<unsigned>(1 + test::any_below(strength <= 2 ? 8 : strength == 3 ? 5 : 3));
        const Rows rows = covering_array(sizes, strength);
        RC_ASSERT(covers(rows, sizes, strength));
        RC_ASSERT(std::set(rows.begin(), rows.end()).size() == rows.size());
    }));
}

TEST(CoveringArray, TheCheckNoticesAMissingRow) {
    const std::vector<unsigned> sizes{3, 3, 2};
    Rows rows = covering_array(sizes, 2);
    ASSERT_EQ(rows.size(), 9);
    EXPECT_FALSE(covers(rows, sizes, 3));
    rows.pop_back();
    EXPECT_FALSE(covers(rows, sizes, 2));
}

TEST(CoveringArray, IsWithinTwiceTheLowerBound) {
    // No pairwise array has fewer rows than the two largest columns have combinations.
    EXPECT_LE(covering_array(std::vector<unsigned>(4, 3), 2).size(), 2 * 9);
    EXPECT_LE(covering_array(std::vector<unsigned>(6, 8), 2).size(), 2 * 64);
    EXPECT_EQ(covering_array(std::vector<unsigned>{2, 7, 3}, 1).size(), 7);
    EXPECT_EQ(covering_array({}, 2).size(), 1);
}

}  // namespace
}  // namespace fika::generate
