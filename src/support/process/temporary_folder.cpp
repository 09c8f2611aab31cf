#include "fika/support/process/temporary_folder.hpp"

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

}  // namespace

TemporaryFolder::TemporaryFolder() : TemporaryFolder(Path(platform::environment_variable("TMPDIR").value_or("/tmp"))) {}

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
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes).flush()) throw_unwritable(path);
}

}  // namespace fika::process
