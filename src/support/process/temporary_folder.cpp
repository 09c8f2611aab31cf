#include "fika/support/process/temporary_folder.hpp"

#include <fnmatch.h>

#include <cerrno>
#include <fstream>

#include "fika/support/base/error.hpp"
#include "fika/support/platform/environment.hpp"
#include "private_folder.hpp"

namespace fika::process {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_unwritable(const Path& path) {
    throw InputError(path, "a temporary file cannot be written: " + system_message(errno),
                     "Set TMPDIR to a writable folder with free space");
}

/// The code that ran there may have taken our right to empty a folder.
void unlock_folders(const Path& folder) {
    std::error_code ignored;
    if (!is_directory(fs::symlink_status(folder, ignored))) return;
    fs::permissions(folder, fs::perms::owner_all, ignored);
    for (const Path& entry : list_folder(folder)) unlock_folders(entry);
}

void remove_folder(const Path& folder) {
    std::error_code error;
    fs::remove_all(folder, error);
    if (!error) return;
    unlock_folders(folder);
    fs::remove_all(folder, error);
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
    // Until it is locked, another run may take it for abandoned.
    while (!is_folder(path_)) {
        release_folder(lock_);
        const Path name = make_private_folder(platform::temporary_place() / ("fika-scratch." + process_id() + '.'));
        if (name.empty()) throw_unwritable(platform::temporary_place());
        lock_ = claim_folder(name);
        std::error_code error;
        path_ = fs::canonical(name, error);
        if (error && error != std::errc::no_such_file_or_directory) throw_unwritable(name);
    }
}

TemporaryFolder::TemporaryFolder(const Path& parent) {
    const Path name = make_private_folder(parent / "fika-");
    if (name.empty()) throw_unwritable(parent);
    path_ = fs::canonical(name);
}

TemporaryFolder::~TemporaryFolder() {
    remove_folder(path_);
    release_folder(lock_);
}

void TemporaryFolder::write(const Path& relative, std::string_view bytes) const {
    const Path path = path_ / relative;
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    std::ofstream file(static_cast<const fs::path&>(path), std::ios::binary);
    if (!(file << bytes).flush()) throw_unwritable(path);
}

void remove_abandoned_folders() {
    std::error_code error;
    for (fs::directory_iterator at(platform::temporary_place(), error), end; !error && at != end; at.increment(error)) {
        const Path& path = at->path();
        if (::fnmatch("fika-scratch.[1-9]*.??????", path.filename().c_str(), 0) == 0) if_abandoned(path, remove_folder);
    }
}

}  // namespace fika::process
