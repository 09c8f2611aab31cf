#pragma once

#include "fika/features/generate/differential.hpp"
#include "fika/report/summary.hpp"

namespace fika::report {

/// All that the reports of `generate --differential` show.
struct DifferentialReport {
    const program::Program& program;
    const generate::Options& options;
    const generate::DifferentialOptions& differential;
    const generate::Suite& suite;
    std::vector<std::string> against;  ///< As the user named them.
    std::string shard;                 ///< `2/3`, or empty.
};

std::string differential_json(const DifferentialReport& report, std::span<const Diagnostic> diagnostics);
/// One example for each of the first few calls that differ, or with `in_full` for all.
std::string differential_text(const DifferentialReport& report, std::span<const Note> files, const Style& style,
                              bool in_full);

}  // namespace fika::report
