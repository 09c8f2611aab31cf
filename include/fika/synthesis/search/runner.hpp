#pragma once

#include <deque>

#include "fika/synthesis/sequence/run.hpp"

namespace fika::search {

/// The JVMs that run sequences: some that stay warm, and one for runs that must start from nothing.
class Runner {
public:
    /// Nothing runs past `end`.
    Runner(const worker::Environment& environment, const Workers& workers, process::Clock::time_point end);

    /// On all warm JVMs at once, with whatever static state each has.
    std::vector<sequence::SequenceRun> run_all(std::span<const sequence::Sequence> sequences);
    /// Likewise, with values in full.
    std::vector<sequence::SequenceRun> run_in_full(std::span<const sequence::Sequence> sequences, worker::Fresh fresh);
    /// On one warm JVM.
    sequence::SequenceRun run(const sequence::Sequence& sequence, worker::Fresh fresh = worker::Fresh::nothing);
    /// On one warm JVM, with values in full, and another behaviour of the call at one site.
    sequence::SequenceRun run_changed(const sequence::Sequence& sequence, sequence::Change change, worker::Fresh fresh);
    /// One after another, as a build would run their tests: with new copies of all classes, and values in full.
    std::vector<sequence::SequenceRun> run_from_scratch(std::span<const sequence::Sequence> sequences,
                                                        worker::Fresh fresh = worker::Fresh::everything);

    /// Of the warm JVMs: the project's, or else all that a JVM has.
    void forget_static_state(bool restart);

    void set_end(process::Clock::time_point end) { end_ = end; }
    [[nodiscard]] std::size_t runs() const { return runs_; }

private:
    [[nodiscard]] sequence::SequenceOptions quick(worker::Fresh fresh) const;
    std::vector<sequence::SequenceRun> share_out(std::span<const sequence::Sequence> sequences,
                                                 const sequence::SequenceOptions& options);

    const Workers& workers_;
    process::Clock::time_point end_;
    std::deque<worker::Worker> warm_;
    worker::Worker cold_;
    std::size_t runs_ = 0;
};

}  // namespace fika::search
