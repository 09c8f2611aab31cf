#pragma once

#include <map>

#include "feature_archive.hpp"
#include "search_types.hpp"

namespace fika::generate {

/// A sample of all the search's sequences, to try on the second version. What adds no coverage here may still differ
/// there, above all in a dependency.
class VersionSample {
public:
    VersionSample(const FeatureArchive& features, std::uint64_t seed) : features_(features), random_(seed) {}

    void offer(const sequence::Sequence& sequence, const SequenceRun& run);

    /// The shortest few for each call that differs. They have no features.
    std::vector<TestCase> differing(Runner& runner, Runner& other) const;

private:
    struct Reservoir {
        std::size_t offers = 0;
        std::vector<TestCase> kept;
    };

    const FeatureArchive& features_;
    search::Random random_;
    std::map<std::string, Reservoir> by_last_call_;
};

}  // namespace fika::generate
