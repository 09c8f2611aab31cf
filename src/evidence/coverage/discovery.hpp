#pragma once

#include <vector>

#include "fika/evidence/coverage/coverage.hpp"

namespace fika::coverage {

struct FoundFile {
    Path path;
    Format format;
    Buffer contents;  ///< Mapped, so that only what is touched is read.
    /// The user named a folder of HTML and this XML lies next to it, so it counts only if it is the same report.
    bool beside = false;
};

/// The coverage data that the paths lead to, told by content, each file once and the most exact formats first.
/// Throws InputError for a path that leads to none.
std::vector<FoundFile> find_coverage_files(const std::vector<Path>& paths);

}  // namespace fika::coverage
