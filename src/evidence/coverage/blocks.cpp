#include "blocks.hpp"

#include <algorithm>

namespace fika::coverage {

std::vector<BlockId> add_blocks(const dataflow::Body& body, const ProbeForest& forest, Deduction& deduction) {
    const std::size_t size = forest.parent.size();
    std::vector<bool> has_probe(size);
    std::vector<std::uint32_t> children(size);
    for (const dataflow::Index index : forest.probes) has_probe[index] = true;
    for (const dataflow::Index parent : forest.parent) {
        if (parent != ProbeForest::root) ++children[parent];
    }
    const auto runs_on = [&](std::size_t index) {
        return index + 1 < size && !has_probe[index] && children[index] == 1 && forest.parent[index + 1] == index;
    };

    std::vector<BlockId> blocks;
    blocks.reserve(size);
    for (std::size_t index = 0; index < size; ++index) {
        if (!runs_on(index)) blocks.resize(index + 1, deduction.add_block(has_probe[index]));
    }
    for (std::size_t index = 0; index < size; ++index) {
        const dataflow::Index parent = forest.parent[index];
        if (parent != ProbeForest::root && blocks[parent] != blocks[index])
            deduction.link(blocks[parent], blocks[index]);
        if (runs_on(index)) continue;
        body.for_each_successor(static_cast<dataflow::Index>(index),
                                [&](dataflow::Index next) { deduction.add_way_in(blocks[index], blocks[next]); });
    }
    deduction.add_way_in({}, blocks.front());
    for (const dataflow::TryRange& range : body.try_ranges()) deduction.add_way_in({}, blocks[range.handler]);
    return blocks;
}

std::vector<bool> find_reachable(const dataflow::Body& body, const ProbeForest& forest,
                                 const std::vector<bool>& missed) {
    std::vector<bool> reached(body.size());
    std::vector<dataflow::Index> pending;
    const auto reach = [&](dataflow::Index index) {
        if (!reached[index]) pending.push_back(index);
        reached[index] = true;
    };
    for (reach(0); !pending.empty();) {
        while (!pending.empty()) {
            const dataflow::Index index = pending.back();
            pending.pop_back();
            // Missed code may have run and thrown before its probe, but it never got past one.
            body.for_each_successor(index, [&](dataflow::Index next) {
                if (!missed[index] || forest.parent[next] == index) reach(next);
            });
        }
        for (const dataflow::TryRange& range : body.try_ranges()) {
            const auto end = reached.begin() + range.end;
            if (!reached[range.handler] && std::find(reached.begin() + range.start, end, true) != end) {
                reach(range.handler);
            }
        }
    }
    return reached;
}

}  // namespace fika::coverage
