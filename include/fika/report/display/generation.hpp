#pragma once

#include <array>

#include <fmt/core.h>

#include "fika/evidence/findings/findings.hpp"
#include "fika/features/generate/generate.hpp"
#include "fika/report/display/names.hpp"

namespace fika::report {

/// All that the reports of `generate` show.
struct GenerationReport {
    const findings::Findings& findings;
    const generate::Options& options;
    const generate::Generation& generation;
    unsigned time_limit;
    std::string shard;  ///< `2/3`, or empty.
};

struct MissWords {
    std::string_view code;
    std::string_view sentence;
};

/// In the order of `Miss`.
inline constexpr std::array<MissWords, 16> miss_words{{
    {"no-path", "no public method leads there"},
    {"unprovable", "no run can prove it"},
    {"infeasible", "no input leads there"},
    {"not-tried", "the time was up before its turn"},
    {"not-entered", "no method on a way there could be called"},
    {"condition", "a condition was never met"},
    {"exception", "an exception came first"},
    {"no-exception", "it is in a handler, and nothing threw"},
    {"not-called", "the next method on the way was never called"},
    {"null-receiver", "its receiver was null"},
    {"stand-in", "the call landed in a stand-in, not in the dependency"},
    {"not-linked", "its target does not load"},
    {"side-effect", "the way there has a side effect"},
    {"hangs", "the way there hangs or ends the JVM"},
    {"not-proven", "it ran, but its test did not hold up"},
    {"out-of-time", "it ran, but the time was up before the proof"},
}};
static_assert(miss_words.size() == static_cast<std::size_t>(search::Miss::out_of_time) + 1);

inline const MissWords& words_of(search::Miss miss) { return miss_words.at(static_cast<std::size_t>(miss)); }

struct GenerationCounts {
    explicit GenerationCounts(const generate::Generation& generation) {
        for (const generate::SiteResult& result : generation.sites) {
            if (result.scenario) {
                ++proven;
                ++by_strategy.at(static_cast<std::size_t>(generation.scenarios[*result.scenario].strategy));
            } else {
                ++by_miss.at(static_cast<std::size_t>(result.miss));
            }
        }
        with_path = generation.sites.size() - by_miss[static_cast<std::size_t>(search::Miss::no_path)];
    }

    [[nodiscard]] std::size_t of(search::StrategyKind strategy) const {
        return by_strategy.at(static_cast<std::size_t>(strategy));
    }

    std::size_t proven = 0;
    std::size_t with_path = 0;
    std::array<std::size_t, search::all_strategies.size()> by_strategy{};
    std::array<std::size_t, miss_words.size()> by_miss{};
};

inline std::string place_of(const program::Program& program, program::CodeLocation at) {
    const program::Method& method = program[at.method];
    const std::optional<classfile::Line> line = method.line_table().line_at(at.offset);
    const std::string file = method.owner->source_path();
    return line ? fmt::format("{}:{}", file, *line) : file;
}

inline std::string_view word_for(search::StrategyKind strategy) {
    constexpr std::array<std::string_view, search::all_strategies.size()> words{"random", "guided", "combinatorial",
                                                                                "solver"};
    return words.at(static_cast<std::size_t>(strategy));
}

}  // namespace fika::report
