#include "fika/support/platform/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <map>
#include <set>
#include <utility>

#include "failure.hpp"

namespace fika::platform {
namespace {

/// This uses readdir, since std::filesystem splits every path into its parts and takes three times as long.
class Lister {
public:
    explicit Lister(const Path& root) : root_(root) {
        list("");
        // In the order of their names, since the number of visits is bounded.
        while (!links_.empty()) follow(links_.extract(links_.begin()).value());
    }

    Listing take() { return std::move(listing_); }

private:
    void list(const std::string& prefix) {
        const Path folder = root_ / prefix;
        const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
        if (!stream) fail(folder);
        while (const dirent* entry = ::readdir(stream.get())) {
            const std::string_view name = entry->d_name;
            if (name == "." || name == "..") continue;
            std::string relative = prefix + entry->d_name;
            if (entry->d_type == DT_DIR) {
                list(relative + '/');
            } else if (entry->d_type == DT_REG) {
                listing_.files.push_back(std::move(relative));
            } else {
                examine(std::move(relative));
            }
        }
    }

    void examine(std::string relative) {
        const Path path = root_ / relative;
        std::error_code ignored;
        const std::filesystem::file_status target = status(path, ignored);
        const bool is_link = is_symlink(path, ignored);
        if (is_regular_file(target)) {
            listing_.files.push_back(std::move(relative));
        } else if (is_directory(target) && is_link) {
            links_.insert(std::move(relative));
        } else if (is_directory(target)) {
            list(relative + '/');
        } else if (is_link && !exists(target)) {
            listing_.broken_links.push_back(std::move(relative));
        }
    }

    void follow(const std::string& link) try {
        const Path target = canonical(root_ / link);
        for (Path around = link; !around.empty();) {
            around = around.parent_path();
            const Path real = canonical(root_ / around);
            if (std::mismatch(target.begin(), target.end(), real.begin(), real.end()).first == target.end()) return;
        }
        // Links that fork and join again, as pnpm's do, multiply the paths at each level.
        constexpr unsigned most_visits = 4;
        if (++visits_[target] > most_visits) fail(target, ELOOP);
        list(link + '/');
    } catch (const std::filesystem::filesystem_error&) {
        listing_.broken_links.push_back(link);
    }

    const Path& root_;
    std::set<std::string> links_;
    std::map<Path, unsigned> visits_;
    Listing listing_;
};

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

Listing files_below(const Path& folder) { return Lister(folder).take(); }

std::int64_t modification_time(const Path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? status.st_mtime : 0;
}

void report_oversized_writes() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace fika::platform
