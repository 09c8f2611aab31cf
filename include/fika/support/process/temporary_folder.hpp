#pragma once

#include <string_view>

#include "fika/support/base/files.hpp"
#include "fika/support/platform/system.hpp"

namespace fika::process {

/// A new private folder, removed with all that it holds. Every member throws InputError on failure.
class TemporaryFolder {
public:
    /// In `TMPDIR`, else in the system's place for such files.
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
    /// It ends however the process does, which tells a later run that the folder is abandoned.
    platform::Handle lock_ = platform::no_handle;
};

/// Removes the temporary folders that killed runs of this user left behind. Never fails.
void remove_abandoned_folders();

}  // namespace fika::process
