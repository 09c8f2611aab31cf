#pragma once

#include <filesystem>
#include <set>

#include "fika/support/base/files.hpp"

namespace fika::gaps {

using FileTime = std::filesystem::file_time_type;

/// The earliest time if the file is missing.
FileTime modified_at(const Path& file);

/// The tracked files that differ from the last commit of the git work tree around `folder`. None if there is no git.
std::set<Path> uncommitted_files(const Path& folder);

}  // namespace fika::gaps
