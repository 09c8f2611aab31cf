#include "fika/report/display/analysis.hpp"

#include <array>

#include <fmt/core.h>

#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/report/display/source_files.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {

std::optional<std::string> place_in_repository(const Analysis& analysis, reach::SiteId id) {
    if (analysis.sources == nullptr || !analysis.sources->has_paths()) return std::nullopt;
    const program::Program& program = analysis.overview.findings().program;
    const reach::Site& site = analysis.overview.findings().sites[id];
    const auto file = analysis.sources->find(program, *source::place_of(program, program[site.caller()]).file);
    std::optional<std::string> place = file ? repository_path(*file, analysis.roots) : std::nullopt;
    if (place && site.line) *place += fmt::format(":{}", *site.line);
    return place;
}

std::string exclusion_text(const findings::Exclusion& exclusion) {
    const char* rules = !exclusion.is_by_jacoco    ? "--exclude"
                        : exclusion.is_by_patterns ? "--exclude and the build's JaCoCo set-up"
                                                   : "the build's JaCoCo set-up";
    return fmt::format("{} in {} ({} covered), by {}", counted(exclusion.tally.total(), "call"),
                       counted(exclusion.classes, "class", "classes"), with_commas(exclusion.tally.covered), rules);
}

std::string_view word_for(findings::Gain gain) {
    constexpr std::array<std::string_view, 6> words{"untested-library", "mocked-effect", "mocked",
                                                    "uncovered",        "unknown",       "minor"};
    return words.at(static_cast<std::size_t>(gain));
}

}  // namespace fika::report
