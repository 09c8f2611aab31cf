#pragma once

#include <functional>
#include <vector>

#include "fika/model/dataflow/body.hpp"

namespace fika::coverage {

/// Whether an instruction can throw, or never end. Errors of the JVM itself, such as a full stack, are left aside.
bool can_throw(const dataflow::Body& body, dataflow::Index index);

/// The instructions that can have begun although no probe proves it, as happens when one of them throws.
struct UnseenCode {
    static constexpr dataflow::Index none = UINT32_MAX;

    /// For each such instruction, the first of the stretch without a probe that leads to it. For others, `none`.
    std::vector<dataflow::Index> start;
    /// The instruction that runs just before it in that stretch, or `none`.
    std::vector<dataflow::Index> previous;
};

/// `ran` tells which instructions the probes prove. The method itself is taken to have been entered.
UnseenCode find_unseen_code(const dataflow::Body& body, const std::function<bool(dataflow::Index)>& ran);

}  // namespace fika::coverage
