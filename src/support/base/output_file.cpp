#include "fika/support/base/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"

namespace fika {

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    const Path folder = path_.has_parent_path() ? path_.parent_path() : ".";
    std::error_code error;
    create_directories(folder, error);
    if (error) fail(error.value());
    if (is_folder(path_)) fail(EISDIR);
    temporary_ = folder / fmt::format(".{}.{}.tmp", path_.filename().native(), ::getpid());

    // A file with no name vanishes however the process ends. Naming it later needs /proc.
    if (is_folder("/proc/self/fd")) descriptor_ = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        descriptor_ = ::open(temporary_.c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor_ < 0) fail(errno);
        named_ = true;
    }
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (named_) ::unlink(temporary_.c_str());
}

/// Writing into blocks that a file already has takes the kernel about a quarter less time.
void OutputFile::reserve_space() {
    constexpr std::int64_t smallest_file = std::int64_t{4} << 20;
    constexpr std::int64_t most_ahead = std::int64_t{32} << 20;
    if (size_ < smallest_file || size_ <= reserved_) return;
    const std::int64_t start = std::exchange(reserved_, size_ + std::min(size_, most_ahead));
    // Only a hint: if the disk is full, the write says so.
    ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, start, reserved_ - start);
}

void OutputFile::write(std::string_view bytes) {
    size_ += std::ssize(bytes);
    reserve_space();
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) fail(errno);
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void OutputFile::commit() {
    if (reserved_ > size_ && ::ftruncate(descriptor_, size_) != 0) fail(errno);
    if (!named_) {
        ::unlink(temporary_.c_str());
        const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
        if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
        named_ = true;
    }
    // Network file systems report a full disk only on close.
    if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail(errno);
    named_ = false;
}

void OutputFile::fail(int error_number) const {
    const bool full = error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG;
    throw InputError(path_, "it cannot be written: " + system_message(error_number),
                     full ? "Free some space, or choose another place for the output"
                          : "Choose a place for the output that you may write to");
}

}  // namespace fika
