#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "entries.hpp"
#include "failure.hpp"
#include "fika/support/platform/file.hpp"

namespace fika::platform {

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

void for_each_entry(const Path& folder, const std::function<void(std::string_view, EntryKind)>& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    if (!stream) fail(folder);
    while (const dirent* entry = ::readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        const EntryKind kind = entry->d_type == DT_REG ? EntryKind::file : EntryKind::other;
        visit(name, entry->d_type == DT_DIR ? EntryKind::folder : kind);
    }
}

std::int64_t modification_time(const Path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? status.st_mtime : 0;
}

Path ascii_alias(const Path& path) { return path; }

}  // namespace fika::platform
