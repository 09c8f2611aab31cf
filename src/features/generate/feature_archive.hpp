#pragma once

#include "fika/features/generate/differential.hpp"
#include "search_types.hpp"
#include "target_classes.hpp"
#include "test_case.hpp"

namespace fika::generate {

/// Keeps the shortest sequence for each feature, and chooses a few that have them all.
class FeatureArchive {
public:
    FeatureArchive(const SearchState& state, const TargetClasses& scope);

    /// Sorted. None if the run is not one that a test may repeat.
    [[nodiscard]] std::vector<Feature> of(const sequence::Sequence& sequence, const SequenceRun& run) const;

    /// As far as it ran. Nothing if it has no features, or if the test of its class could not say it.
    [[nodiscard]] std::optional<TestCase> test_case_of(const sequence::Sequence& sequence, const SequenceRun& run,
                                                       std::vector<Feature> features) const;

    /// True if the run has a feature that none had.
    bool offer(const sequence::Sequence& sequence, const SequenceRun& run);

    /// Those that add most come first. Each has only the features that it adds.
    [[nodiscard]] std::vector<TestCase> choose() const;

    /// What the test cases cover of the probes of one kind.
    [[nodiscard]] Tally tally(std::span<const TestCase> test_cases, worker::Probe::Kind kind) const;

private:
    using SharedTestCase = std::shared_ptr<const TestCase>;

    [[nodiscard]] const program::Class* home_of(const sequence::Sequence& sequence,
                                                const std::vector<Feature>& features) const;

    const program::Program& program_;
    const sequence::Types& types_;
    const IdVector<worker::ProbeId, worker::Probe>& probes_;
    const TargetClasses& scope_;
    std::vector<bool> counts_;    ///< By probe.
    std::vector<bool> pollutes_;  ///< By probe.
    HashMap<Feature, SharedTestCase> shortest_;
};

}  // namespace fika::generate
