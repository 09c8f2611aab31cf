#pragma once

#include "fika/evidence/findings/baseline.hpp"

/// How a baseline survives a method that is renamed, or moved to another class, package or module.
namespace fika::findings {

/// The methods with untested calls, but for those that could be taken for a better tested one.
std::vector<KnownMethod> known_methods(const Findings& findings, const Fingerprints& fingerprints);

/// Gives the entries of each method that makes no call any more to one that has no entry and does just the same.
/// Returns how many methods that were.
std::size_t follow_moves(Baseline& baseline, const Findings& findings, const Fingerprints& fingerprints);

}  // namespace fika::findings
