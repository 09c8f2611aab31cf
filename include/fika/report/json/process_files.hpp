#pragma once

#include "fika/evidence/excerpts/records.hpp"
#include "fika/evidence/findings/findings.hpp"
#include "fika/support/base/output_file.hpp"

/// The files that only `process` writes, as the original Fika did.
namespace fika::report {

/// `{"callPairs": [...]}`.
void write_call_pairs(OutputFile& file, const std::vector<findings::CallPair>& pairs);
/// coverage.json.
void write_pair_coverage(OutputFile& file, const std::vector<findings::CallPair>& pairs);

/// The paths that the original Fika would have dropped for lack of source. They are among the records all the same.
void write_skipped_paths(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                         const excerpts::Records& records, const Workers& workers);

}  // namespace fika::report
