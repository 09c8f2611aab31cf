#pragma once

#include <string_view>
#include <vector>

#include "fika/support/vcs/changes.hpp"

namespace fika::vcs {

/// A record of `--raw -z --no-renames`, with whether it tells of a change of mode.
struct RawChange {
    FileChange file;
    bool same_mode = false;
};

/// `header` is like `:100644 100644 OLD NEW M`.
RawChange parse_raw_change(std::string_view header, std::string_view path);

/// Joins deleted files to added ones, and sorts. Git's own detection cannot see files that are not staged.
void pair_renames(std::vector<FileChange>& files);

}  // namespace fika::vcs
