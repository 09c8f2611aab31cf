#include "fika/support/base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "fika/support/base/error.hpp"

namespace fika {
namespace {

[[noreturn]] void throw_unreadable(const Path& path, int error_number) {
    const char* remedy = "Check that the file can be read";
    if (error_number == ENOENT || error_number == ENOTDIR) remedy = "Check the path, or build the project first";
    if (error_number == EISDIR) remedy = "Name a file, not a folder";
    throw InputError(path, system_message(error_number), remedy);
}

class OpenFile {
public:
    explicit OpenFile(const Path& path) : path_(path), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor_ < 0) throw_unreadable(path, errno);
    }
    ~OpenFile() { ::close(descriptor_); }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    /// Zero for a pipe, whose size is not known ahead.
    [[nodiscard]] std::size_t size() const {
        struct stat status {};
        if (::fstat(descriptor_, &status) != 0) throw_unreadable(path_, errno);
        return S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
    }

    [[nodiscard]] Buffer map(std::size_t size) const {
        void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
        if (address == MAP_FAILED) throw_unreadable(path_, errno);
        const std::shared_ptr<void> owner(address, [size](void* mapped) { ::munmap(mapped, size); });
        return {owner, {static_cast<const char*>(address), size}};
    }

    [[nodiscard]] Buffer read_exactly(std::size_t size) const {
        return Buffer::filled(size, [&](char* out) {
            for (std::size_t done = 0; done < size;) {
                const std::size_t count = read_some(out + done, size - done);
                if (count == 0) throw InputError(path_, "it shrank while being read", "Wait for the build to finish");
                done += count;
            }
        });
    }

    [[nodiscard]] Buffer read_to_end(const Limit& limit) const {
        std::string bytes;
        std::array<char, 16384> chunk{};
        while (const std::size_t count = read_some(chunk.data(), chunk.size())) {
            limit.check(bytes.size() + count, path_.native());
            bytes.append(chunk.data(), count);
        }
        return Buffer::copy_of(bytes);
    }

private:
    std::size_t read_some(char* out, std::size_t size) const {
        for (;;) {
            const ssize_t count = ::read(descriptor_, out, size);
            if (count >= 0) return static_cast<std::size_t>(count);
            if (errno != EINTR) throw_unreadable(path_, errno);
        }
    }

    const Path& path_;
    int descriptor_;
};

// readdir, since std::filesystem splits every path into its parts and takes three times as long.
void collect_files(const Path& root, const std::string& prefix, std::vector<std::string>& files) {
    const Path folder = root / prefix;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    if (!stream) throw_unreadable(folder, errno);
    while (const dirent* entry = ::readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        std::string relative = prefix + entry->d_name;
        std::error_code ignored;
        if (entry->d_type == DT_DIR ||
            (entry->d_type == DT_UNKNOWN && is_directory(symlink_status(root / relative, ignored)))) {
            collect_files(root, relative + '/', files);
        } else if (entry->d_type == DT_REG || is_file(root / relative)) {
            files.push_back(std::move(relative));
        }
    }
}

}  // namespace

bool is_file(const Path& path) {
    std::error_code ignored;
    return is_regular_file(path, ignored);
}

bool is_folder(const Path& path) {
    std::error_code ignored;
    return is_directory(path, ignored);
}

Buffer map_file(const Path& path) {
    const OpenFile file(path);
    const std::size_t size = file.size();
    return size > 0 ? file.map(size) : file.read_to_end(Limits().nested_jar_size);
}

Buffer read_file(const Path& path, const Limit& limit) {
    const OpenFile file(path);
    const std::size_t size = file.size();
    limit.check(size, path.native());
    return size > 0 ? file.read_exactly(size) : file.read_to_end(limit);
}

std::vector<Path> list_folder(const Path& folder) {
    std::vector<Path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        paths.push_back(at->path());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::vector<std::string> list_files_below(const Path& folder) {
    std::vector<std::string> files;
    collect_files(folder, "", files);
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace fika
