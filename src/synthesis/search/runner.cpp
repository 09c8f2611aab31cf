#include "fika/synthesis/search/runner.hpp"

#include <algorithm>

namespace fika::search {

using namespace std::chrono_literals;

Runner::Runner(const worker::Environment& environment, const Workers& workers, process::Clock::time_point end)
    : workers_(workers), end_(end), cold_(environment) {
    // One thread makes the sequences, and it cannot keep more busy.
    constexpr unsigned most_jvms = 4;
    while (warm_.size() < std::min(workers.threads(), most_jvms)) warm_.emplace_back(environment);
}

sequence::SequenceOptions Runner::quick(worker::Fresh fresh) const {
    return {.fresh = fresh, .in_full = false, .deadline = {.cpu = 2500ms, .wall = 20s, .end = end_}, .patience = 150ms};
}

std::vector<sequence::SequenceRun> Runner::run_all(std::span<const sequence::Sequence> sequences) {
    return share_out(sequences, quick(worker::Fresh::nothing));
}

std::vector<sequence::SequenceRun> Runner::run_in_full(std::span<const sequence::Sequence> sequences,
                                                       worker::Fresh fresh) {
    return share_out(sequences, {.fresh = fresh, .deadline = {.cpu = 3s, .wall = 20s, .end = end_}});
}

std::vector<sequence::SequenceRun> Runner::share_out(std::span<const sequence::Sequence> sequences,
                                                     const sequence::SequenceOptions& options) {
    runs_ += sequences.size();
    std::vector<sequence::SequenceRun> runs(sequences.size());
    workers_.for_each(warm_.size(), [&](std::size_t index) {
        const std::size_t first = sequences.size() * index / warm_.size();
        const std::size_t count = sequences.size() * (index + 1) / warm_.size() - first;
        std::ranges::move(run_sequences(warm_[index], sequences.subspan(first, count), options),
                          runs.begin() + static_cast<std::ptrdiff_t>(first));
    });
    return runs;
}

sequence::SequenceRun Runner::run(const sequence::Sequence& sequence, worker::Fresh fresh) {
    ++runs_;
    return run_sequence(warm_.front(), sequence, quick(fresh));
}

sequence::SequenceRun Runner::run_changed(const sequence::Sequence& sequence, sequence::Change change,
                                          worker::Fresh fresh) {
    ++runs_;
    return run_sequence(
        warm_.front(), sequence,
        {.fresh = fresh, .deadline = {.cpu = 3s, .wall = 20s, .end = end_}, .patience = 1s, .change = change});
}

std::vector<sequence::SequenceRun> Runner::run_from_scratch(std::span<const sequence::Sequence> sequences,
                                                            worker::Fresh fresh) {
    sequence::SequenceOptions options{
        .fresh = fresh, .deadline = {.cpu = 8s, .wall = 60s, .end = end_}, .patience = 1s};
    std::vector<sequence::SequenceRun> runs = run_sequences(cold_, sequences.first(1), options);
    options.fresh = worker::Fresh::nothing;
    std::ranges::move(run_sequences(cold_, sequences.subspan(1), options), std::back_inserter(runs));
    runs_ += runs.size();
    return runs;
}

void Runner::forget_static_state(bool restart) {
    for (worker::Worker& worker : warm_) {
        if (restart) worker.stop();
        // This also gives the dependencies a loader of their own, so that a hang costs only the project's classes.
        run_sequence(worker, {}, quick(worker::Fresh::project));
    }
}

}  // namespace fika::search
