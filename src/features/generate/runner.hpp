#pragma once

#include <deque>

#include "fika/execution/jvm/sequences.hpp"

namespace fika::generate {

/// The JVMs that run sequences: some that stay warm, and one for runs that must start from nothing.
class Runner {
public:
    /// Nothing runs past `end`.
    Runner(const jvm::Space& space, const Workers& workers, process::Clock::time_point end);

    /// On all warm JVMs at once, with whatever static state each has.
    std::vector<jvm::SequenceRun> run_all(std::span<const sequence::Sequence> sequences);
    /// Likewise, with values in full.
    std::vector<jvm::SequenceRun> run_in_full(std::span<const sequence::Sequence> sequences, jvm::Fresh fresh);
    /// On one warm JVM.
    jvm::SequenceRun run(const sequence::Sequence& sequence, jvm::Fresh fresh = jvm::Fresh::nothing);
    /// One after another, as a build would run their tests: with new copies of all classes, and values in full.
    std::vector<jvm::SequenceRun> run_from_scratch(std::span<const sequence::Sequence> sequences,
                                                   jvm::Fresh fresh = jvm::Fresh::everything);

    /// Of the warm JVMs: the project's, or else all that a JVM has.
    void forget_static_state(bool restart);

    void set_end(process::Clock::time_point end) { end_ = end; }
    [[nodiscard]] std::size_t runs() const { return runs_; }

private:
    [[nodiscard]] jvm::SequenceOptions quick(jvm::Fresh fresh) const;
    std::vector<jvm::SequenceRun> share_out(std::span<const sequence::Sequence> sequences,
                                            const jvm::SequenceOptions& options);

    const Workers& workers_;
    process::Clock::time_point end_;
    std::deque<jvm::Worker> warm_;
    jvm::Worker cold_;
    std::size_t runs_ = 0;
};

}  // namespace fika::generate
