#pragma once

#include <vector>

#include "fika/model/dataflow/body.hpp"

namespace fika::dataflow {

/// Two instructions that were compiled from one place.
struct Twins {
    Index one;
    Index other;
};

/// The code that one handler protects. Compilers cut it into several ranges, leaving out the clean-up code that they
/// put on each way out, so the exits of a region are where to look for copies of its handler.
struct Region {
    Index start;
    Index end;  ///< Of its last range.
    Index handler;
    bool catches_any;
    std::vector<Index> exits;
};

void add_finally_twins(const Body& body, const Region& region, std::vector<Twins>& twins);
void add_resource_twins(const Body& body, const Region& region, std::vector<Twins>& twins);

}  // namespace fika::dataflow
