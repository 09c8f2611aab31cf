#pragma once

#include "rewrite.hpp"

namespace fika::worker {

/// The method, branch and line probes that the plan gives a method. The probes of one branch follow each other: the
/// jump and then the way on, or a switch's default and then its other targets.
std::vector<Probe> list_probes(const program::Method& method, const ProbePlan& plan);

/// For the probes that `list_probes` gave, which are numbered from `first`. A branch needs one for all its ways.
std::vector<Insertion> insertions_for(std::span<const Probe> probes, ProbeId first);

/// The entry of `Instrumented::switch_keys` for the insertion. Empty unless it is at a switch.
std::vector<std::int32_t> switch_keys_of(const program::Method& method, const Insertion& insertion);

}  // namespace fika::worker
