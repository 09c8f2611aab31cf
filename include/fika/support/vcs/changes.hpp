#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fika/support/vcs/range.hpp"

namespace fika::vcs {

/// A file at one end of a range.
struct Version {
    std::string path;     ///< Empty if there is no such file.
    std::string object;   ///< How git names the content. Empty if it is to be read from the work tree.
    bool regular = true;  ///< Not a link or a submodule.

    [[nodiscard]] bool exists() const { return !path.empty(); }
};

struct FileChange {
    enum class Kind : std::uint8_t { added, deleted, modified, renamed };

    Version before;
    Version after;
    bool untracked = false;

    [[nodiscard]] Kind kind() const;
    /// The newest.
    [[nodiscard]] const std::string& path() const { return after.exists() ? after.path : before.path; }
};

/// By path. A file is renamed if it kept its content or its last name. Throws InputError.
std::vector<FileChange> changed_files(const Repository& repository, const Range& range);

}  // namespace fika::vcs
