#include "fika/synthesis/search/archive.hpp"

#include <algorithm>
#include <utility>

#include "odds.hpp"

namespace fika::search {

bool Archive::record(const sequence::SequenceRun& run, const std::function<Individual()>& make, Random& random) {
    constexpr std::size_t most_comparisons = 16;
    const bool threw = !run.completed();
    const sequence::Variable length = run.statements_run() + (threw ? 1 : 0);
    const bool is_sample = random.percent(odds::archive_as_recent);
    std::shared_ptr<Individual> individual;
    const auto kept = [&] { return individual ? individual : individual = std::make_shared<Individual>(make()); };

    bool novel = false;
    for (const worker::Trace::Hit& hit : run.trace.hits) {
        Slot& slot = slots_[hit.probe];
        if (slot.shortest && hit.distance > slot.distance) continue;
        const bool nearer = !slot.shortest || hit.distance < slot.distance;
        novel = novel || (nearer && hit.distance == 0);
        if (nearer) slot = {hit.distance, nullptr, nullptr};
        if (nearer ||
            std::pair(threw, length) < std::pair(!slot.shortest->thrown.empty(), slot.shortest->sequence.size())) {
            slot.other = std::exchange(slot.shortest, kept());
            const auto& comparisons = run.trace.comparisons;
            const auto compared =
                std::ranges::lower_bound(comparisons, hit.probe, {}, &worker::Trace::Comparison::probe);
            if (compared != comparisons.end() && compared->probe == hit.probe &&
                individual->comparisons.size() < most_comparisons) {
                individual->comparisons.push_back(*compared);
            }
        } else if (is_sample) {
            slot.other = kept();
        }
    }
    if (novel) novel_runs_.push_back(individual);
    return novel;
}

}  // namespace fika::search
