#pragma once

#include <string>
#include <string_view>

#include "fika/support/vcs/repository.hpp"

namespace fika::vcs {

inline constexpr std::string_view latest_push = "LATEST_PUSH";
inline constexpr std::string_view latest_commit = "LATEST_COMMIT";
inline constexpr std::string_view local_changes = "LOCAL_CHANGES_NOT_COMMITTED";

/// Two revisions as the user names them: in git's syntax, or by the names above.
struct RangeNames {
    std::string from;
    std::string to{local_changes};
    bool merge_base = false;  ///< Start where the two parted, rather than at `from`.
};

/// The ids of two commits.
struct Range {
    std::string from;
    std::string to;  ///< Empty for the work tree, with its staged and untracked files.

    [[nodiscard]] bool ends_in_work_tree() const { return to.empty(); }
    [[nodiscard]] std::string last_commit() const { return to.empty() ? "HEAD" : to; }
};

/// Throws InputError.
Range resolve_range(const Repository& repository, const RangeNames& names);

}  // namespace fika::vcs
