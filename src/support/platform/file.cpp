#include "fika/support/platform/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <utility>

namespace fika::platform {
namespace {

using Path = std::filesystem::path;

[[noreturn]] void fail(const Path& path, int error_number = errno) {
    throw std::filesystem::filesystem_error("", path, {error_number, std::generic_category()});
}

/// This uses readdir, since std::filesystem splits every path into its parts and takes three times as long.
void collect_files(const Path& root, const std::string& prefix, std::vector<std::string>& files) {
    const Path folder = root / prefix;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    if (!stream) fail(folder);
    while (const dirent* entry = ::readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        std::string relative = prefix + entry->d_name;
        std::error_code ignored;
        if (entry->d_type == DT_DIR ||
            (entry->d_type == DT_UNKNOWN && is_directory(symlink_status(root / relative, ignored)))) {
            collect_files(root, relative + '/', files);
        } else if (entry->d_type == DT_REG || is_regular_file(root / relative, ignored)) {
            files.push_back(std::move(relative));
        }
    }
}

}  // namespace

InputFile::InputFile(const Path& path) : path_(path), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail(path);
}

InputFile::~InputFile() { ::close(descriptor_); }

std::size_t InputFile::size() const {
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0) fail(path_);
    return S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
}

std::shared_ptr<const char> InputFile::map(std::size_t size) const {
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (address == MAP_FAILED) fail(path_);
    return {static_cast<char*>(address), [size](char* mapped) { ::munmap(mapped, size); }};
}

std::size_t InputFile::read_some(char* out, std::size_t size) const {
    for (;;) {
        const ssize_t count = ::read(descriptor_, out, size);
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR) fail(path_);
    }
}

AtomicFile::AtomicFile(Path path) : path_(std::move(path)) {
    const Path folder = path_.has_parent_path() ? path_.parent_path() : ".";
    create_directories(folder);
    std::error_code ignored;
    if (is_directory(path_, ignored)) fail(path_, EISDIR);
    temporary_ = folder / ('.' + path_.filename().native() + '.' + std::to_string(::getpid()) + ".tmp");

    // A file with no name vanishes however the process ends. Naming it later needs /proc.
    if (is_directory(Path("/proc/self/fd"), ignored))
        descriptor_ = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        descriptor_ = ::open(temporary_.c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, 0666);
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
    constexpr std::int64_t smallest_file = std::int64_t{4} << 20;
    constexpr std::int64_t most_ahead = std::int64_t{32} << 20;
    if (size_ < smallest_file || size_ <= reserved_) return;
    const std::int64_t start = std::exchange(reserved_, size_ + std::min(size_, most_ahead));
    // Only a hint: if the disk is full, the write says so.
    ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, start, reserved_ - start);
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

void AtomicFile::commit() {
    if (reserved_ > size_ && ::ftruncate(descriptor_, size_) != 0) fail(path_);
    if (!named_) {
        ::unlink(temporary_.c_str());
        const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
        if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(path_);
        named_ = true;
    }
    // Network file systems report a full disk only on close.
    if (::close(std::exchange(descriptor_, -1)) != 0) fail(path_);
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail(path_);
    named_ = false;
}

std::vector<std::string> files_below(const Path& folder) {
    std::vector<std::string> files;
    collect_files(folder, "", files);
    return files;
}

std::int64_t modification_time(const Path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? status.st_mtime : 0;
}

void report_oversized_writes() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace fika::platform
