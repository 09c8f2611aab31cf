#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/vcs/repository.hpp"

namespace fika::vcs {

/// The files that git ignores and that were written since a commit was made, which is all that tells of a change to
/// them. `is_wanted` is asked about each file, and first about an ignored folder, whose path ends in a slash.
/// Throws InputError.
std::vector<std::string> ignored_files_since(const Repository& repository, const std::string& commit,
                                             const std::function<bool(std::string_view)>& is_wanted);

}  // namespace fika::vcs
