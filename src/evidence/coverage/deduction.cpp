#include "deduction.hpp"

#include <algorithm>

#include "fika/support/base/strings.hpp"

namespace fika::coverage {

CounterId Deduction::add_counter(const Tally& tally) { return counters_.add({tally}); }

BlockId Deduction::add_block(bool has_probe) { return blocks_.add({.ways_to_run = has_probe ? 1U : 0U}); }

void Deduction::link(BlockId parent, BlockId child) {
    blocks_[child].parent = parent;
    blocks_[parent].children.push_back(child);
    ++blocks_[parent].ways_to_run;
}

void Deduction::add_way_in(BlockId from, BlockId to) {
    if (from) blocks_[from].successors.push_back(to);
    ++blocks_[to].ways_in;
}

void Deduction::add_instruction(BlockId block, CounterId counter, Counting counting) {
    ++counters_[counter].implied.missed.most;
    ++counters_[counter].implied.covered.most;
    if (counting == Counting::loose) return;

    // Instructions come in order, so a block's method is its first share and its current line the last.
    std::vector<Share>& shares = blocks_[block].shares;
    const bool is_first = !shares.empty() && shares.front().counter == counter;
    if (!is_first && (shares.empty() || shares.back().counter != counter)) shares.push_back({counter});
    Weight& weight = (is_first ? shares.front() : shares.back()).weight;
    ++weight.possible;
    if (counting == Counting::counted) {
        ++weight.shown_if_missed;
        ++counters_[counter].certain;
    }
    // Copies share one count, so all that is sure is that a copy that ran makes it more than none.
    if (counting == Counting::counted || (counting == Counting::merged && tally(counter).covered.most == 0)) {
        ++weight.shown_if_ran;
    }
}

void Deduction::leave_open(CounterId counter) { counters_[counter].open = true; }

bool Deduction::fits(CounterId id) const {
    const Counter& counter = counters_[id];
    const Bounds reported = counter.tally.total();
    return counter.certain <= reported.most && (counter.open || reported.least <= counter.implied.missed.most);
}

bool Deduction::Counter::holds() const {
    if (implied.missed.least > tally.missed.most || implied.covered.least > tally.covered.most) return false;
    return open || (implied.missed.most >= tally.missed.least && implied.covered.most >= tally.covered.least);
}

bool Deduction::solve() {
    // The first round settles nearly everything, cheaply. A verdict can then settle a block that was passed over.
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < blocks_.size(); ++index) {
            const BlockId block(index);
            if (verdict(block) != Verdict::unknown) continue;
            const bool missed = refutes(block, Verdict::covered);
            if (!missed && !(round == 0 ? refutes(block, Verdict::uncovered) : any_ran({&block, 1}))) continue;
            if (!assume(block, missed ? Verdict::uncovered : Verdict::covered)) return false;
            trail_.clear();
        }
    }
    return true;
}

bool Deduction::any_ran(std::span<const BlockId> blocks) {
    const bool all_can_miss =
        std::ranges::all_of(with_all_behind(blocks), [&](BlockId block) { return assume(block, Verdict::uncovered); });
    retract();
    return !all_can_miss;
}

/// Adds the blocks that cannot be reached but through these. One that is known to have run ends the search.
std::vector<BlockId> Deduction::with_all_behind(std::span<const BlockId> blocks) {
    std::vector<BlockId> all(blocks.begin(), blocks.end());
    sort_unique(all);
    const auto given = static_cast<std::ptrdiff_t>(all.size());
    std::size_t done = 0;
    for (; done < all.size() && verdict(all[done]) != Verdict::covered; ++done) {
        for (const BlockId next : blocks_[all[done]].successors) {
            if (--blocks_[next].ways_in == 0 && !std::binary_search(all.begin(), all.begin() + given, next)) {
                all.push_back(next);
            }
        }
    }
    while (done > 0) {
        for (const BlockId next : blocks_[all[--done]].successors) ++blocks_[next].ways_in;
    }
    return all;
}

bool Deduction::refutes(BlockId block, Verdict verdict) {
    const bool possible = assume(block, verdict);
    retract();
    return !possible;
}

bool Deduction::assume(BlockId start, Verdict verdict) {
    for (pending_.assign(1, start); !pending_.empty();) {
        const BlockId id = pending_.back();
        pending_.pop_back();
        Block& block = blocks_[id];
        if (block.verdict == verdict) continue;
        if (block.verdict != Verdict::unknown) return false;

        block.verdict = verdict;
        trail_.push_back(id);
        count(block, +1);
        if (!std::ranges::all_of(block.shares, [&](const Share& share) { return counters_[share.counter].holds(); })) {
            return false;
        }
        if (verdict == Verdict::uncovered)
            pending_.insert(pending_.end(), block.children.begin(), block.children.end());
        if (block.parent && (verdict == Verdict::covered || blocks_[block.parent].ways_to_run == 0)) {
            pending_.push_back(block.parent);
        }
    }
    return true;
}

void Deduction::retract() {
    for (const BlockId id : trail_) {
        count(blocks_[id], -1);
        blocks_[id].verdict = Verdict::unknown;
    }
    trail_.clear();
}

void Deduction::count(const Block& block, int sign) {
    const auto times = static_cast<std::uint32_t>(sign);  // Wraps, so that -1 subtracts.
    const bool ran = block.verdict == Verdict::covered;
    if (!ran && block.parent) blocks_[block.parent].ways_to_run -= times;
    for (const auto& [counter, weight] : block.shares) {
        Tally& implied = counters_[counter].implied;
        (ran ? implied.covered : implied.missed).least += times * (ran ? weight.shown_if_ran : weight.shown_if_missed);
        (ran ? implied.missed : implied.covered).most -= times * weight.possible;
    }
}

}  // namespace fika::coverage
