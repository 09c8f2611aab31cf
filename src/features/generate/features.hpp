#pragma once

#include "fika/features/generate/differential.hpp"
#include "fika/synthesis/search/campaign.hpp"
#include "scope.hpp"
#include "specimen.hpp"

namespace fika::generate {

/// Keeps the shortest sequence for each feature, and chooses a few that have them all.
class Features {
public:
    Features(const search::Campaign& campaign, const Scope& scope);

    /// Sorted. None if the run is not one that a test may repeat.
    [[nodiscard]] std::vector<Feature> of(const sequence::Sequence& sequence, const sequence::SequenceRun& run) const;

    /// As far as it ran. Nothing if it has no features, or if the test of its class could not say it.
    [[nodiscard]] std::optional<Specimen> specimen_of(const sequence::Sequence& sequence,
                                                      const sequence::SequenceRun& run,
                                                      std::vector<Feature> features) const;

    /// True if the run has a feature that none had.
    bool offer(const sequence::Sequence& sequence, const sequence::SequenceRun& run);

    /// Those that add most come first. Each has only the features that it adds.
    [[nodiscard]] std::vector<Specimen> choose() const;

    /// What the specimens cover of the probes of one kind.
    [[nodiscard]] Tally tally(std::span<const Specimen> specimens, worker::Probe::Kind kind) const;

private:
    using SharedSpecimen = std::shared_ptr<const Specimen>;

    [[nodiscard]] const program::Class* home_of(const sequence::Sequence& sequence,
                                                const std::vector<Feature>& features) const;

    const program::Program& program_;
    const sequence::Types& types_;
    const IdVector<worker::ProbeId, worker::Probe>& probes_;
    const Scope& scope_;
    std::vector<bool> counts_;    ///< By probe.
    std::vector<bool> pollutes_;  ///< By probe.
    HashMap<Feature, SharedSpecimen> shortest_;
};

}  // namespace fika::generate
