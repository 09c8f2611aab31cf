#include "conflicts.hpp"

#include <algorithm>
#include <numeric>

namespace fika::generate {
namespace {

bool would_fail(const Draft& draft, const jvm::SequenceRun& run) {
    if (run.end == jvm::SequenceRun::End::abandoned) return false;
    if (!is_clean(run)) return true;
    return !run.completed() &&
           (run.statements_run() + 1 != draft.sequence.size() || run.failure.front().type != draft.thrown);
}

std::vector<jvm::SequenceRun> run_in_order(std::span<const Draft* const> drafts, std::span<const std::size_t> order,
                                           Runner& runner, jvm::Fresh fresh) {
    std::vector<sequence::Sequence> sequences;
    sequences.reserve(order.size());
    for (const std::size_t at : order) sequences.push_back(drafts[at]->sequence);
    return runner.run_from_scratch(sequences, fresh);
}

/// The one that ends the shortest start of `before` after which the victim fails, or the victim if it fails alone.
std::size_t culprit_for(std::size_t victim, std::span<const std::size_t> before, std::span<const Draft* const> drafts,
                        Runner& runner, jvm::Fresh fresh) {
    std::size_t low = 0;
    for (std::size_t high = before.size(); low < high;) {
        const std::size_t middle = std::midpoint(low, high);
        std::vector<std::size_t> order(before.begin(), before.begin() + static_cast<std::ptrdiff_t>(middle));
        order.push_back(victim);
        if (would_fail(*drafts[victim], run_in_order(drafts, order, runner, fresh).back())) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low == 0 ? victim : before[low - 1];
}

}  // namespace

std::optional<Conflict> find_conflict(std::span<const Draft* const> drafts, Runner& runner) {
    std::vector<std::size_t> order(drafts.size());
    std::iota(order.begin(), order.end(), 0);
    for (unsigned pass = 0; pass < std::min<std::size_t>(2, drafts.size()); ++pass) {
        const std::vector<jvm::SequenceRun> runs = run_in_order(drafts, order, runner, jvm::Fresh::everything);
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (!would_fail(*drafts[order[at]], runs[at])) continue;
            // Renewing the dependencies too is dear, but a side effect can be in one of their initialisers.
            const jvm::Fresh fresh = runs[at].side_effect.empty() ? jvm::Fresh::project : jvm::Fresh::everything;
            return Conflict{culprit_for(order[at], std::span(order).first(at), drafts, runner, fresh), order[at],
                            runs[at].side_effect};
        }
        std::ranges::reverse(order);
    }
    return std::nullopt;
}

}  // namespace fika::generate
