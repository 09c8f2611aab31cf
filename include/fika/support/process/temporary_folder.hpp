#pragma once

#include <string_view>

#include "fika/support/base/files.hpp"

namespace fika::process {

/// A new private folder, removed with all that it holds. Every member throws InputError on failure.
class TemporaryFolder {
public:
    /// In `TMPDIR`, else in /tmp.
    TemporaryFolder();
    /// In another temporary folder, with which it is cleared after a killed run.
    explicit TemporaryFolder(const Path& parent);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    /// Absolute, and free of links.
    [[nodiscard]] const Path& path() const { return path_; }

    /// Writes a file below the folder, with the folders that lead to it.
    void write(const Path& relative, std::string_view bytes) const;

private:
    Path path_;
    int lock_ = -1;  ///< It ends however the process does, which tells a later run that the folder is abandoned.
};

/// Removes the temporary folders that killed runs of this user left behind. Never fails.
void remove_abandoned_folders();

}  // namespace fika::process
