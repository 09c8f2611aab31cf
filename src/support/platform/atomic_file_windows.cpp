#include <algorithm>
#include <atomic>

#include "failure.hpp"
#include "fika/support/platform/atomic_file.hpp"
#include "fika/support/platform/windows.hpp"
#include "temporary_names.hpp"

namespace fika::platform {
namespace {

// A console's handler can reach nothing but a global.
std::atomic<int> deferrals = 0;

/// It runs on a thread of its own, so it can simply wait before it leaves the event to the next handler.
BOOL WINAPI defer_event(DWORD /*event*/) {
    while (deferrals > 0) ::Sleep(1);
    return FALSE;
}

/// A virus scanner or an indexer opens each new file for a moment, and nothing can move it meanwhile.
bool move_file(const Path& from, const Path& to) {
    for (int tries = 0;; ++tries) {
        if (::MoveFileExW(system_name(from).c_str(), system_name(to).c_str(), MOVEFILE_REPLACE_EXISTING)) return true;
        const DWORD error = ::GetLastError();
        if ((error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED) || tries == 100) return false;
        ::Sleep(20);
    }
}

/// One that is still mapped, perhaps by us, goes when its last user does.
void delete_file(const Path& file) {
    const std::wstring name = system_name(file);
    if (::DeleteFileW(name.c_str())) return;
    ::SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL);
    const OwnedHandle doomed(
        ::CreateFileW(name.c_str(), DELETE, share_all, nullptr, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

/// They are listed first: a run that begins after the question has files of other names.
void remove_temporary_files(const Path& folder) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (const Path path = at->path(); is_temporary_name(path.filename().native())) files.push_back(path);
    }
    if (!files.empty() && !is_held(folder)) std::ranges::for_each(files, delete_file);
}

}  // namespace

OutputFolder::OutputFolder(const Path& path) : created_(missing_folders(path)) {
    create_directories(path);
    remove_temporary_files(path);
    descriptor_ = hold_folder(path).release();
}

OutputFolder::~OutputFolder() {
    if (descriptor_ != no_handle) ::CloseHandle(descriptor_);
    if (created_.empty() || is_held(created_.front())) return;
    for (const Path& folder : created_) ::RemoveDirectoryW(system_name(folder).c_str());
}

AtomicFile::AtomicFile(Path path, std::shared_ptr<OutputFolder> folder)
    : path_(std::move(path)),
      folder_(folder ? std::move(folder) : std::make_shared<OutputFolder>(folder_of(path_))),
      temporary_(temporary_beside(path_)) {
    if (std::error_code ignored; is_directory(path_, ignored)) fail(path_, EISDIR);
    OwnedHandle file(::CreateFileW(system_name(temporary_).c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, CREATE_NEW,
                                   FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!file) fail_with(path_);
    descriptor_ = file.release();
    named_ = true;
}

AtomicFile::~AtomicFile() {
    if (descriptor_ != no_handle) ::CloseHandle(descriptor_);
    if (named_) delete_file(temporary_);
}

void AtomicFile::write(std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), std::size_t{1} << 24U));
        if (!::WriteFile(descriptor_, bytes.data(), size, &count, nullptr)) fail_with(path_);
    }
}

void AtomicFile::close() {
    if (descriptor_ != no_handle && !::CloseHandle(std::exchange(descriptor_, no_handle))) fail_with(path_);
}

void AtomicFile::put_in_place() {
    std::error_code ignored;
    const std::filesystem::file_status status = symlink_status(path_, ignored);
    if (is_directory(status)) fail(path_, EISDIR);
    if (exists(status)) {
        // A file that is open cannot be replaced, but it can be renamed.
        std::string aside = temporary_beside(path_);
        if (!move_file(path_, aside)) fail_with(path_);
        earlier_ = std::move(aside);
    }
    if (!move_file(temporary_, path_)) {
        const DWORD error = ::GetLastError();
        if (!earlier_.empty()) restore_earlier();
        fail_with(path_, error);
    }
    named_ = false;
}

void AtomicFile::restore_earlier() noexcept {
    if (earlier_.empty()) {
        delete_file(path_);
    } else {
        move_file(earlier_, path_);
    }
}

void AtomicFile::drop_earlier() noexcept {
    if (!earlier_.empty()) delete_file(earlier_);
}

struct DeferredSignals::Handlers {};

DeferredSignals::DeferredSignals() {
    ++deferrals;
    ::SetConsoleCtrlHandler(defer_event, TRUE);
}

DeferredSignals::~DeferredSignals() {
    --deferrals;
    ::SetConsoleCtrlHandler(defer_event, FALSE);
}

bool means_no_room(const std::error_code& error) {
    return error == std::errc::no_space_on_device ||
           error == std::error_code(ERROR_DISK_QUOTA_EXCEEDED, std::system_category());
}

}  // namespace fika::platform
