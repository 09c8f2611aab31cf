#pragma once

#include <span>
#include <vector>

#include "counting.hpp"
#include "fika/evidence/coverage/verdict.hpp"
#include "fika/support/base/id.hpp"
#include "report.hpp"

namespace fika::coverage {

using BlockId = Id<struct BlockTag>;
using CounterId = Id<struct CounterTag>;

/// Works out what ran from a report's counters, by contradiction.
///
/// A block is a run of instructions that the same probes prove, so JaCoCo gives them all one colour. Blocks form
/// the forest of `ProbeForest`: if one ran then so did its parent. A counter bounds how many instructions of a line
/// or method ran, and how many did not. A block ran if supposing otherwise breaks a counter, and likewise the reverse.
/// Green and red lines, methods that never ran, and the first call of a yellow line are all cases of that one rule.
class Deduction {
public:
    CounterId add_counter(const Tally& tally);
    /// A block with a probe of its own can have run although none of its children did.
    BlockId add_block(bool has_probe);
    void link(BlockId parent, BlockId child);
    /// An edge of the control flow, with or without a probe. With no `from`: the method's entry, or an exception.
    void add_way_in(BlockId from, BlockId to);
    void add_instruction(BlockId block, CounterId counter, Counting counting);

    /// Says that the counter may also count instructions that were not added.
    void leave_open(CounterId counter);

    [[nodiscard]] const Tally& tally(CounterId counter) const { return counters_[counter].tally; }
    /// Whether the number of instructions agrees with those that were added.
    [[nodiscard]] bool fits(CounterId id) const;

    /// False if no run of this code could have given these counters.
    bool solve();

    [[nodiscard]] Verdict verdict(BlockId block) const { return blocks_[block].verdict; }
    /// Whether the counters need one of them to have run, or code that only they lead to.
    bool any_ran(std::span<const BlockId> blocks);

private:
    /// Numbers of instructions.
    struct Weight {
        std::uint32_t possible = 0;         ///< That may be counted.
        std::uint32_t shown_if_ran = 0;     ///< That surely add to `covered` if they ran.
        std::uint32_t shown_if_missed = 0;  ///< That surely add to `missed` if they did not.
    };

    struct Share {
        CounterId counter;
        Weight weight;
    };

    struct Block {
        BlockId parent;
        std::vector<BlockId> children;
        std::uint32_t ways_to_run = 0;  ///< Its own probe, and the children that are not known to be missed.
        std::vector<BlockId> successors;
        std::uint32_t ways_in = 0;
        std::vector<Share> shares;
        Verdict verdict = Verdict::unknown;
    };

    /// The bounds that the verdicts so far put on a tally.
    struct Counter {
        Tally tally;
        Tally implied{Bounds::exactly(0), Bounds::exactly(0)};
        std::uint32_t certain = 0;  ///< Instructions that are surely counted.
        bool open = false;

        [[nodiscard]] bool holds() const;
    };

    /// Records the verdict and all that follows from it. False at a contradiction.
    bool assume(BlockId start, Verdict verdict);
    /// Takes back everything assumed since `trail_` was last cleared.
    void retract();
    bool refutes(BlockId block, Verdict verdict);
    [[nodiscard]] std::vector<BlockId> with_all_behind(std::span<const BlockId> blocks);
    void count(const Block& block, int sign);

    IdVector<BlockId, Block> blocks_;
    IdVector<CounterId, Counter> counters_;
    std::vector<BlockId> trail_;
    std::vector<BlockId> pending_;
};

}  // namespace fika::coverage
