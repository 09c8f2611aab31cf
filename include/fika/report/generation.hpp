#pragma once

#include "fika/features/generate/generate.hpp"
#include "fika/report/summary.hpp"

namespace fika::report {

/// All that the reports of `generate` show.
struct GenerationReport {
    const reach::Findings& findings;
    const generate::Options& options;
    const generate::Generation& generation;
    unsigned time_limit;
    std::string shard;  ///< `2/3`, or empty.
};

std::string generation_json(const GenerationReport& report, std::span<const Diagnostic> diagnostics);
/// The first few misses, or with `in_full` all.
std::string generation_text(const GenerationReport& report, std::span<const Note> files, const Style& style,
                            bool in_full);

std::string_view word_for(generate::StrategyKind strategy);

}  // namespace fika::report
