#pragma once

#include <vector>

#include "fika/model/dataflow/body.hpp"

namespace fika::coverage {

/// What the data shows of one instruction.
enum class Trace : std::uint8_t {
    none,
    begun,   ///< The probe just before it fired, and none after it.
    proven,  ///< A probe after it fired.
    unknown,
};

struct MethodTrace {
    std::vector<Trace> at;       ///< By offset. Empty if the data shows nothing of the method.
    bool is_measured = false;    ///< If not, any of it may have run.
    bool shows_probes = false;   ///< So an instruction that follows a probe and is not `begun` was never reached.
    bool may_be_entered = true;  ///< False if its class was never initialised, or never had an object.

    [[nodiscard]] Trace operator[](classfile::Offset offset) const {
        if (!at.empty()) return at[offset];
        return is_measured ? Trace::none : Trace::unknown;
    }
};

/// Whether an instruction can throw, or never end. Errors of the JVM itself, such as a full stack, are left aside.
bool can_throw(const dataflow::Body& body, dataflow::Index index);

/// The instructions that can have begun although no probe proves it, as happens when one of them throws.
struct UnseenCode {
    static constexpr dataflow::Index none = UINT32_MAX;

    /// For each such instruction, the first of the stretch without a probe that leads to it. For others, `none`.
    std::vector<dataflow::Index> start;
    /// The instruction that runs just before it in that stretch, or `none`.
    std::vector<dataflow::Index> previous;
    /// The starts of the stretches that were surely entered, and so did not end normally.
    std::vector<dataflow::Index> entered;
};

UnseenCode find_unseen_code(const dataflow::Body& body, const MethodTrace& trace);

}  // namespace fika::coverage
