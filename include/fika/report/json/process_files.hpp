#pragma once

#include "fika/evidence/findings/findings.hpp"
#include "fika/support/base/output_file.hpp"

/// The files that only `process` writes, as the original Fika did.
namespace fika::report {

/// `{"callPairs": [...]}`.
void write_call_pairs(OutputFile& file, const std::vector<findings::CallPair>& pairs);
/// coverage.json.
void write_pair_coverage(OutputFile& file, const std::vector<findings::CallPair>& pairs);

}  // namespace fika::report
