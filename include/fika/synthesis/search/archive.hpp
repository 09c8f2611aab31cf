#pragma once

#include <functional>
#include <memory>

#include "fika/synthesis/search/random.hpp"
#include "fika/synthesis/sequence/run.hpp"

namespace fika::search {

/// A sequence that has run, as far as it ran, with what it takes to build on it.
struct Individual {
    sequence::Sequence sequence;
    std::string_view package;
    /// For each statement that completed, `class_at_run_time`.
    std::vector<const program::Class*> classes;
    std::string thrown;                                  ///< For people. Empty unless the last statement threw.
    std::vector<worker::Trace::Comparison> comparisons;  ///< Some of those that went the wrong way.
};

using SharedIndividual = std::shared_ptr<const Individual>;

/// For each probe in the project, the individuals that came nearest to it.
class Archive {
public:
    struct Slot {
        float distance = 0;
        SharedIndividual shortest;  ///< Null until a run has come to the probe.
        SharedIndividual other;     ///< A recent one that did as well.
    };

    explicit Archive(std::size_t probe_count) : slots_(probe_count) {}

    const Slot& operator[](worker::ProbeId probe) const { return slots_[probe]; }

    /// `make` is called only if the individual is kept. True if the run hit a probe that none had hit.
    bool record(const sequence::SequenceRun& run, const std::function<Individual()>& make, Random& random);

    /// Those that were the first to hit a probe, oldest first.
    [[nodiscard]] const std::vector<SharedIndividual>& novel_runs() const { return novel_runs_; }

private:
    IdVector<worker::ProbeId, Slot> slots_;
    std::vector<SharedIndividual> novel_runs_;
};

}  // namespace fika::search
