#pragma once

#include <string>

#include "fika/features/reduce/reduce.hpp"

namespace fika::report {

/// A source's path from `root`. For one that lies elsewhere or in a jar, its path from its own source root.
inline std::string source_seen_from(const Path& root, const reduce::Listing& file) {
    std::error_code error;
    const Path relative = std::filesystem::relative(file.location(), root, error);
    return !is_file(file.location()) || relative.empty() || *relative.begin() == ".." ? file.path() : relative.native();
}

/// Where a file's reduced copy goes, below the output folder.
inline Path reduced_path(const reduce::Listing& file) { return Path("reduced") / file.path(); }

}  // namespace fika::report
