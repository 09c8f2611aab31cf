#include "fika/support/process/temporary_folder.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdlib>

#include "descriptor.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/platform/environment.hpp"

namespace fika::process {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_unwritable(const Path& path) {
    throw InputError(path, "a temporary file cannot be written: " + system_message(errno),
                     "Set TMPDIR to a writable folder with free space");
}

Path system_temporary_folder() { return platform::environment_variable("TMPDIR").value_or("/tmp"); }

/// The code that ran there may have taken our right to empty a folder.
void unlock_folders(const Path& folder) {
    std::error_code ignored;
    if (!is_directory(fs::symlink_status(folder, ignored))) return;
    fs::permissions(folder, fs::perms::owner_all, ignored);
    for (const Path& entry : list_folder(folder)) unlock_folders(entry);
}

}  // namespace

TemporaryFolder::TemporaryFolder() : TemporaryFolder(system_temporary_folder()) {}

TemporaryFolder::TemporaryFolder(const Path& parent) {
    std::string name = parent / "fika-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw_unwritable(parent);
    path_ = fs::canonical(name);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code error;
    fs::remove_all(path_, error);
    if (!error) return;
    unlock_folders(path_);
    fs::remove_all(path_, error);
}

void TemporaryFolder::write(const Path& relative, std::string_view bytes) const {
    const Path path = path_ / relative;
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    if (file.number() < 0) throw_unwritable(path);
    while (!bytes.empty()) {
        const ssize_t count = ::write(file.number(), bytes.data(), bytes.size());
        if (count < 0) throw_unwritable(path);
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

}  // namespace fika::process
