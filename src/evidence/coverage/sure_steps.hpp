#pragma once

#include <vector>

#include "fika/model/dataflow/body.hpp"

namespace fika::coverage {

/// What is sure of an instruction once it begins. Errors of the JVM itself, such as a full stack, are left aside.
enum class Sure : std::uint8_t {
    nothing,
    arrives,  ///< It is a call that gets to its target, which may throw.
    ends,     ///< It cannot throw.
};

/// `may_fail_to_link`: a class that the code names may be missing, or throw as it is initialised.
std::vector<Sure> find_sure_steps(const dataflow::Body& body, bool may_fail_to_link);

/// The instructions that must begin after `start` does, that one first.
std::vector<dataflow::Index> must_follow(const dataflow::Body& body, const std::vector<Sure>& steps,
                                         dataflow::Index start);

}  // namespace fika::coverage
