#include <algorithm>
#include <numeric>

#include "witnesses.hpp"

namespace fika::generate {
namespace {

bool would_fail(const Witness& witness, const SequenceRun& run) {
    if (run.end == SequenceRun::End::abandoned) return false;
    if (!search::is_clean(run)) return true;
    return !run.completed() &&
           (run.statements_run() + 1 != witness.sequence.size() || run.failure.front().type != witness.thrown);
}

/// The dependencies are renewed too, or what one try left in their static fields would spoil the next.
std::vector<SequenceRun> run_in_order(std::span<const Witness* const> witnesses, std::span<const std::size_t> order,
                                      Runner& runner) {
    std::vector<sequence::Sequence> sequences;
    sequences.reserve(order.size());
    for (const std::size_t at : order) sequences.push_back(witnesses[at]->sequence);
    return runner.run_from_scratch(sequences, worker::Fresh::everything);
}

/// The one that ends the shortest start of `before` after which the victim fails, or the victim if it fails alone.
std::size_t culprit_for(std::size_t victim, std::span<const std::size_t> before,
                        std::span<const Witness* const> witnesses, Runner& runner) {
    std::size_t low = 0;
    for (std::size_t high = before.size(); low < high;) {
        const std::size_t middle = std::midpoint(low, high);
        std::vector<std::size_t> order(before.begin(), before.begin() + static_cast<std::ptrdiff_t>(middle));
        order.push_back(victim);
        if (would_fail(*witnesses[victim], run_in_order(witnesses, order, runner).back())) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low == 0 ? victim : before[low - 1];
}

}  // namespace

std::optional<Conflict> find_conflict(std::span<const Witness* const> witnesses, Runner& runner) {
    std::vector<std::size_t> order(witnesses.size());
    std::iota(order.begin(), order.end(), 0);
    for (unsigned pass = 0; pass < std::min<std::size_t>(2, witnesses.size()); ++pass) {
        const std::vector<SequenceRun> runs = run_in_order(witnesses, order, runner);
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (!would_fail(*witnesses[order[at]], runs[at])) continue;
            return Conflict{culprit_for(order[at], std::span(order).first(at), witnesses, runner), order[at],
                            runs[at].side_effect};
        }
        std::ranges::reverse(order);
    }
    return std::nullopt;
}

}  // namespace fika::generate
