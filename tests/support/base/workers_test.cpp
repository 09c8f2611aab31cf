#include "fika/support/base/workers.hpp"

#include <atomic>

#include <gmock/gmock.h>

#include "fika/support/base/adjacency.hpp"
#include "fika/support/base/diagnostics.hpp"
#include "fika/support/base/id.hpp"
#include "fika/support/base/lazy.hpp"
#include "helpers/errors.hpp"
#include "helpers/property.hpp"

namespace fika {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Workers, RunEachTaskOnce) {
    EXPECT_TRUE(test::holds(100, [] {
        const Workers workers(1 + test::any_below(5));
        std::vector<std::atomic<int>> runs(test::any_below(8192 >> test::any_below(13)));
        workers.for_each(runs.size(), [&](std::size_t at, unsigned thread) { runs[at] += thread < workers.threads(); });
        RC_ASSERT(std::ranges::all_of(runs, [](int count) { return count == 1; }));
    }));
}

TEST(Workers, ReportTheFirstFailureWhateverTheTiming) {
    EXPECT_TRUE(test::holds(100, [] {
        const std::size_t first = test::any_below(5000);
        const auto task = [&](std::size_t at) {
            if (at >= first) throw FormatError(std::to_string(at));
        };
        RC_ASSERT(test::error_of<FormatError>([&] { Workers(4).for_each(5000, task); }) == std::to_string(first));
    }));
}

TEST(Lazy, ComputesOnceAndRetriesAfterAFailure) {
    const Lazy<int> lazy;
    EXPECT_THROW(lazy.get([]() -> int { throw FormatError("no"); }), FormatError);
    std::atomic<int> calls = 0;
    EXPECT_THAT(Workers(4).map(100, [&](std::size_t) { return lazy.get([&] { return ++calls; }); }), testing::Each(1));
}

TEST(Diagnostics, ComeOutOnceAndInOrder) {
    Diagnostics diagnostics;
    Workers(4).for_each(100, [&](std::size_t at) { diagnostics.add(at % 2 == 0 ? "b" : "a", "here", "why"); });
    EXPECT_THAT(diagnostics.sorted(), ElementsAre(FieldsAre("a", "here", "why"), FieldsAre("b", "here", "why")));
}

TEST(Adjacency, KeepsEachKeysValuesInOrder) {
    using Key = Id<struct KeyTag>;
    const Adjacency<Key, int> lists(3, [](const auto& add) {
        add(Key(2), 9);
        add(Key(0), 5);
        add(Key(2), 1);
    });
    EXPECT_TRUE(std::ranges::equal(lists[Key(0)], std::vector{5}));
    EXPECT_TRUE(lists[Key(1)].empty());
    EXPECT_TRUE(std::ranges::equal(lists[Key(2)], std::vector{9, 1}));
}

}  // namespace
}  // namespace fika
