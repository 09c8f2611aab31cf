#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

#include "failure.hpp"
#include "fika/support/platform/atomic_file.hpp"
#include "temporary_names.hpp"

namespace fika::platform {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};

// A signal handler can reach nothing but a global.
std::atomic<std::uint32_t> deferred_signals = 0;

void defer_signal(int number) { deferred_signals |= 1U << number; }

void remove_temporary_files(const Path& folder) {
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        const Path& path = at->path();
        struct stat status {};
        if (is_temporary_name(path.filename().native()) && ::lstat(path.c_str(), &status) == 0 &&
            status.st_uid == ::geteuid()) {
            ::unlink(path.c_str());
        }
    }
}

/// A run may write into more folders than the usual soft limit lets it hold open.
int open_for_output(const Path& path, int flags) {
    const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    rlimit limit{};
    if (descriptor >= 0 || errno != EMFILE || ::getrlimit(RLIMIT_NOFILE, &limit) != 0) return descriptor;
    // macOS refuses more than this.
    limit.rlim_cur = on_linux ? limit.rlim_max : std::min<rlim_t>(limit.rlim_max, 10240);
    ::setrlimit(RLIMIT_NOFILE, &limit);
    return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

/// Waits for a run that is clearing the folder, but not for long: the lock may be that of a `flock` around us.
void share_lock(int descriptor) {
    for (int tries = 0; tries < 50 && ::flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

bool exchange_names(const char* one, const char* other) {
#ifdef __APPLE__
    return ::renamex_np(one, other, RENAME_SWAP) == 0;
#else
    return ::renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) == 0;
#endif
}

}  // namespace

OutputFolder::OutputFolder(const Path& path) : created_(missing_folders(path)) {
    create_directories(path);
    descriptor_ = open_for_output(path, O_RDONLY | O_DIRECTORY);
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) remove_temporary_files(path);
    share_lock(descriptor_);
}

OutputFolder::~OutputFolder() {
    // Another run may have begun a file here that has no name yet.
    if (!created_.empty() && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
        for (const Path& folder : created_) ::rmdir(folder.c_str());
    }
    if (descriptor_ >= 0) ::close(descriptor_);
}

AtomicFile::AtomicFile(Path path, std::shared_ptr<OutputFolder> folder)
    : path_(std::move(path)),
      folder_(folder ? std::move(folder) : std::make_shared<OutputFolder>(folder_of(path_))),
      temporary_(temporary_beside(path_)) {
    std::error_code ignored;
    if (is_directory(path_, ignored)) fail(path_, EISDIR);

#ifdef __linux__
    // A file with no name vanishes however the process ends. Naming it later needs /proc.
    if (is_directory(Path("/proc/self/fd"), ignored))
        descriptor_ = open_for_output(folder_of(path_), O_TMPFILE | O_WRONLY);
#endif
    if (descriptor_ < 0) {
        descriptor_ = open_for_output(temporary_, O_CREAT | O_EXCL | O_WRONLY);
        if (descriptor_ < 0) fail(path_);
        named_ = true;
    }
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (named_) ::unlink(temporary_.c_str());
}

/// Writing into blocks that a file already has takes the kernel about a quarter less time.
void AtomicFile::reserve_space() {
#ifdef __linux__
    constexpr std::int64_t smallest_file = std::int64_t{4} << 20;
    constexpr std::int64_t most_ahead = std::int64_t{32} << 20;
    if (size_ < smallest_file || size_ <= reserved_) return;
    const std::int64_t start = std::exchange(reserved_, size_ + std::min(size_, most_ahead));
    // Only a hint: if the disk is full, the write says so.
    ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, start, reserved_ - start);
#endif
}

void AtomicFile::write(std::string_view bytes) {
    size_ += std::ssize(bytes);
    reserve_space();
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) fail(path_);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void AtomicFile::close() {
    if (descriptor_ < 0) return;
    if (reserved_ > size_ && ::ftruncate(descriptor_, size_) != 0) fail(path_);
    if (!named_) {
        const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
        if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(path_);
        named_ = true;
    }
    // Network file systems report a full disk only on close.
    if (::close(std::exchange(descriptor_, -1)) != 0) fail(path_);
}

void AtomicFile::put_in_place() {
    std::error_code ignored;
    const std::filesystem::file_status status = symlink_status(path_, ignored);
    if (is_directory(status)) fail(path_, EISDIR);
    if (exists(status)) {
        if (exchange_names(temporary_.c_str(), path_.c_str())) {
            earlier_ = temporary_;
            named_ = false;
            return;
        }
        // Not every file system can exchange two names, nor has links.
        std::string aside = temporary_beside(path_);
        const bool can_link = errno == EINVAL || errno == ENOSYS || errno == ENOTSUP;
        const bool linked = can_link && ::link(path_.c_str(), aside.c_str()) == 0;
        if (!linked && std::rename(path_.c_str(), aside.c_str()) != 0) fail(path_);
        earlier_ = std::move(aside);
    }
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) {
        const int error_number = errno;
        if (!earlier_.empty()) restore_earlier();
        fail(path_, error_number);
    }
    named_ = false;
}

void AtomicFile::restore_earlier() noexcept {
    if (earlier_.empty()) {
        ::unlink(path_.c_str());
    } else if (std::rename(earlier_.c_str(), path_.c_str()) == 0) {
        // Renaming one link to a file over another does nothing.
        drop_earlier();
    }
}

void AtomicFile::drop_earlier() noexcept {
    if (!earlier_.empty()) ::unlink(earlier_.c_str());
}

struct DeferredSignals::Handlers : std::array<struct sigaction, ending_signals.size()> {};

DeferredSignals::DeferredSignals() : earlier_(std::make_unique<Handlers>()) {
    struct sigaction action {};
    action.sa_handler = defer_signal;
    action.sa_flags = SA_RESTART;
    for (std::size_t at = 0; at < earlier_->size(); ++at) ::sigaction(ending_signals[at], &action, &(*earlier_)[at]);
}

DeferredSignals::~DeferredSignals() {
    for (std::size_t at = 0; at < earlier_->size(); ++at) ::sigaction(ending_signals[at], &(*earlier_)[at], nullptr);
    const std::uint32_t received = deferred_signals.exchange(0);
    for (const int number : ending_signals) {
        if ((received & (1U << number)) != 0) std::raise(number);
    }
}

bool means_no_room(const std::error_code& error) {
    return error.value() == ENOSPC || error.value() == EDQUOT || error.value() == EFBIG;
}

}  // namespace fika::platform
