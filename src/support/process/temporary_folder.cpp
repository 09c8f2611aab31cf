#include "fika/support/process/temporary_folder.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "fika/support/base/error.hpp"
#include "fika/support/platform/environment.hpp"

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

Path temporary_place() { return platform::environment_variable("TMPDIR").value_or("/tmp"); }

int open_folder(const Path& folder) { return ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC); }

}  // namespace

TemporaryFolder::TemporaryFolder() {
    // Until it is locked, another run may take it for abandoned.
    while (!is_folder(path_)) {
        if (lock_ >= 0) ::close(lock_);
        std::string name = temporary_place() / ("fika-scratch." + std::to_string(::getpid()) + ".XXXXXX");
        if (::mkdtemp(name.data()) == nullptr) throw_unwritable(temporary_place());
        lock_ = open_folder(name);
        ::flock(lock_, LOCK_SH);
        std::error_code error;
        path_ = fs::canonical(name, error);
        if (error && error != std::errc::no_such_file_or_directory) throw_unwritable(name);
    }
}

TemporaryFolder::TemporaryFolder(const Path& parent) {
    std::string name = parent / "fika-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw_unwritable(parent);
    path_ = fs::canonical(name);
}

TemporaryFolder::~TemporaryFolder() {
    remove_folder(path_);
    if (lock_ >= 0) ::close(lock_);
}

void TemporaryFolder::write(const Path& relative, std::string_view bytes) const {
    const Path path = path_ / relative;
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes).flush()) throw_unwritable(path);
}

void remove_abandoned_folders() {
    std::error_code error;
    for (fs::directory_iterator at(temporary_place(), error), end; !error && at != end; at.increment(error)) {
        const Path& path = at->path();
        if (::fnmatch("fika-scratch.[1-9]*.??????", path.filename().c_str(), 0) != 0) continue;
        const int folder = open_folder(path);
        if (folder < 0) continue;
        struct stat status {};
        if (::fstat(folder, &status) == 0 && status.st_uid == ::geteuid() && ::flock(folder, LOCK_EX | LOCK_NB) == 0)
            remove_folder(path);
        ::close(folder);
    }
}

}  // namespace fika::process
