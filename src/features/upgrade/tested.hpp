#pragma once

#include "closed_world_reach.hpp"
#include "comparison.hpp"

namespace fika::upgrade {

struct Difference;

/// Tells whether the tests met a change. The data may be of a run with either version.
class TestRuns {
public:
    explicit TestRuns(const Comparison& comparison);

    /// What the covered sites lead to, which is all there is to go by without data on the library.
    [[nodiscard]] const ClosedWorldReach& covered() const { return covered_; }
    [[nodiscard]] bool has_data_on_library() const { return has_data_on_library_; }
    [[nodiscard]] bool met(const Difference& difference) const;
    [[nodiscard]] bool met(const ItemUse& item) const;

private:
    const Comparison& comparison_;
    const coverage::Coverage& coverage_;
    ClosedWorldReach covered_;
    bool has_data_on_library_ = false;
};

}  // namespace fika::upgrade
