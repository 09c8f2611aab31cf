#pragma once

#include <span>
#include <string>

#include "fika/features/reduce/reduce.hpp"

namespace fika::report {

/// A source's path from `root`. For one that lies elsewhere or in a jar, its path from its own source root.
std::string source_seen_from(const Path& root, const reduce::Listing& file);

/// Where a file's reduced copy goes, below the output folder.
Path reduced_path(const reduce::Listing& file);

}  // namespace fika::report
