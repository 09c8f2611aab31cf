#pragma once

#include "fika/report/display/notes.hpp"
#include "fika/report/display/reduction.hpp"
#include "fika/report/text/terminal.hpp"

namespace fika::report {

/// The failure, the ranking, and what is left. `written` are the output files.
std::string reduction_text(const reduce::Reduction& reduction, std::span<const Note> written, const Style& style);

/// A unified diff, which `patch -p1` applies in `root`.
std::string reduction_diff(const reduce::Reduction& reduction, const Path& root);

}  // namespace fika::report
