#pragma once

#include "portfolio.hpp"
#include "version_sample.hpp"

namespace fika::generate {

/// The search of the differential mode, which is after all the code of some classes, and not after sites.
class CoverageSearch {
public:
    /// `sample` may be null.
    CoverageSearch(const Subject& subject, SearchState& state, const TargetClasses& scope, const Options& options,
                   FeatureArchive& features, VersionSample* sample, Runner& runner);

    /// Until `end`, an interrupt, or so long after its last gain that more is unlikely.
    Stop run(process::Clock::time_point end, const std::function<void()>& after_round);

    /// Shortens it, and keeps what it adds. False if a second run does not show that.
    bool trim(TestCase& test_case);

    std::optional<Plan> take_plan() { return portfolio_.take_plan(); }

private:
    void refocus();

    SearchState& state_;
    FeatureArchive& features_;
    VersionSample* sample_;
    Runner& runner_;
    std::vector<const program::Method*> methods_;  ///< The public ones.
    Portfolio portfolio_;
};

}  // namespace fika::generate
