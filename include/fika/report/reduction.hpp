#pragma once

#include <span>
#include <string>

#include "fika/features/reduce/reduce.hpp"
#include "fika/report/summary.hpp"
#include "fika/report/terminal.hpp"

namespace fika::report {

/// Where a file's reduced copy goes, below the output folder.
Path reduced_path(const reduce::Listing& file);

/// The failure, the ranking, and what is left. `written` are the output files.
std::string reduction_text(const reduce::Reduction& reduction, std::span<const Note> written, const Style& style);
/// Sources are named as seen from `root`.
std::string reduction_json(const reduce::Reduction& reduction, const Path& root,
                           std::span<const Diagnostic> diagnostics);

/// A unified diff, which `patch -p1` applies in `root`.
std::string reduction_diff(const reduce::Reduction& reduction, const Path& root);

/// A source's path from `root`. For one that lies elsewhere or in a jar, its path from its own source root.
std::string source_seen_from(const Path& root, const reduce::Listing& file);

}  // namespace fika::report
