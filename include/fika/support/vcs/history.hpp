#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fika/support/vcs/changes.hpp"

namespace fika::vcs {

/// The first issue key in a commit's message, like `SHOP-12`, or nothing. `UTF-8` and its like are none.
std::string_view issue_key(std::string_view message);

/// A commit, or the changes that are not committed.
struct Step {
    std::string issue;  ///< May be empty.
    std::vector<FileChange> files;
};

/// What was done in the range, newest first and without merges. Empty if no commit names an issue.
std::vector<Step> issue_history(const Repository& repository, const Range& range);

}  // namespace fika::vcs
