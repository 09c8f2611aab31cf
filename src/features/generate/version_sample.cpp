#include "version_sample.hpp"

#include <algorithm>

namespace fika::generate {
namespace {

using sequence::Variable;

std::string call_key(const sequence::Member& member) { return member.owner + '.' + member.name + member.descriptor; }

/// The first action that does the same in two runs, and something else in the other version.
std::optional<Variable> first_change(const TestCase& test_case, const SequenceRun& once, const SequenceRun& again,
                                     const SequenceRun& other) {
    const Layout layout = test_case.layout();
    if (!test_case.ends_alike(layout, once) || !test_case.ends_alike(layout, again) ||
        other.end == SequenceRun::End::abandoned) {
        return std::nullopt;
    }
    const Variable common = std::min(once.statements_run(), other.statements_run());
    for (Variable at = 0; at < common; ++at) {
        if (once.values[at] == again.values[at] && !asserts_alike(once.values[at], other.values[at])) return at;
    }
    if (test_case.ends_alike(layout, other)) return std::nullopt;
    return std::min(common, test_case.actions.size() - 1);
}

}  // namespace

void VersionSample::offer(const sequence::Sequence& sequence, const SequenceRun& run) {
    constexpr std::size_t most_for_one_call = 48;
    Reservoir& reservoir =
        by_last_call_[call_key(sequence[std::min(run.statements_run(), sequence.size() - 1)].member)];
    const std::size_t slot =
        reservoir.kept.size() < most_for_one_call ? reservoir.kept.size() : random_.below(reservoir.offers + 1);
    ++reservoir.offers;
    if (slot >= most_for_one_call) return;
    std::optional<TestCase> test_case = features_.test_case_of(sequence, run, features_.of(sequence, run));
    if (!test_case) return;
    test_case->features = {};
    reservoir.kept.resize(std::max(reservoir.kept.size(), slot + 1));
    reservoir.kept[slot] = std::move(*test_case);
}

std::vector<TestCase> VersionSample::differing(Runner& runner, Runner& other) const {
    constexpr std::size_t most_for_one_change = 2;
    std::map<std::string, std::vector<TestCase>> by_change;
    // One of each call at a time, so that the time limit takes from all alike.
    for (std::size_t turn = 0;; ++turn) {
        std::vector<TestCase> batch;
        for (const auto& entry : by_last_call_) {
            if (turn < entry.second.kept.size()) batch.push_back(entry.second.kept[turn]);
        }
        if (batch.empty()) break;
        const std::vector<sequence::Sequence> sequences = sequences_of(batch);
        const std::vector<SequenceRun> there = other.run_in_full(sequences, worker::Fresh::nothing);
        const std::vector<SequenceRun> once = runner.run_in_full(sequences, worker::Fresh::nothing);
        const std::vector<SequenceRun> again = runner.run_in_full(sequences, worker::Fresh::nothing);
        for (std::size_t at = 0; at < batch.size(); ++at) {
            const std::optional<Variable> change = first_change(batch[at], once[at], again[at], there[at]);
            if (!change) continue;
            TestCase& kept = by_change[call_key(batch[at].actions[*change].member)].emplace_back(std::move(batch[at]));
            if (*change + 1 < kept.actions.size()) kept.thrown.clear();
            kept.actions = kept.actions.prefix(*change + 1);
        }
        if (again.back().end == SequenceRun::End::abandoned) break;
    }

    std::vector<TestCase> shortest;
    for (auto& entry : by_change) {
        std::vector<TestCase>& group = entry.second;
        std::ranges::stable_sort(group, {}, [](const TestCase& test_case) { return test_case.actions.size(); });
        const auto end = std::unique(group.begin(), group.end(),
                                     [](const TestCase& a, const TestCase& b) { return a.actions == b.actions; });
        group.resize(std::min(static_cast<std::size_t>(end - group.begin()), most_for_one_change));
        std::ranges::move(group, std::back_inserter(shortest));
    }
    return shortest;
}

}  // namespace fika::generate
