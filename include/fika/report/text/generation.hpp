#pragma once

#include "fika/report/display/generation.hpp"
#include "fika/report/display/names.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// The first few misses, or with `in_full` all.
std::string generation_text(const GenerationReport& report, std::span<const Note> files, const Style& style,
                            bool in_full);

}  // namespace fika::report
