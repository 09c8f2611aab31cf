#pragma once

#include <string>
#include <vector>

#include "fika/evidence/reach/site.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

/// The original Fika's unit: a method and a third-party method that it calls, however often.
struct CallPair {
    std::string caller;
    std::string target;
    bool covered;  ///< Every one of those calls ran.
};

/// Sorted by caller, then target.
std::vector<CallPair> call_pairs(const program::Program& program, const reach::Sites& sites);

/// `{"callPairs": [...]}`.
void write_call_pairs(OutputFile& file, const std::vector<CallPair>& pairs);
/// coverage.json.
void write_pair_coverage(OutputFile& file, const std::vector<CallPair>& pairs);

}  // namespace fika::report
