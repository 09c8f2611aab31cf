#ifdef __linux__

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <utime.h>

#include <cerrno>

#include "supervisor_linux.hpp"

namespace fika::process::supervisor {
namespace {

/// One call, made by the supervisor on files that it holds, so that the caller cannot change them after the check.
/// The members take the positions of arguments.
class FileChange {
public:
    FileChange(const StoppedCall& call, const Path& scratch) : call_(call), scratch_(scratch) {}

    [[nodiscard]] long make() const {
        const int first = call_.integer(0);
        switch (call_.number()) {
            case old_chmod: return set_mode(named(AT_FDCWD, 0), 1);
            case SYS_fchmod: return set_mode(opened(first), 1);
            case SYS_fchmodat: return set_mode(named(first, 1), 2);
            case old_chown: return set_owner(named(AT_FDCWD, 0), 1);
            case old_lchown: return set_owner(named(AT_FDCWD, 0, AT_SYMLINK_NOFOLLOW), 1);
            case SYS_fchown: return set_owner(opened(first), 1);
            case SYS_fchownat: return set_owner(named(first, 1, call_.integer(4)), 2);
            case old_utime: return set_times<utimbuf>(named(AT_FDCWD, 0), 1);
            case old_utimes: return set_times<Microseconds>(named(AT_FDCWD, 0), 1);
            case old_futimesat: return set_times<Microseconds>(named_or_opened(first, 0), 2);
            case SYS_utimensat: return set_times<Nanoseconds>(named_or_opened(first, call_.integer(3)), 2);
            case SYS_truncate: return ::truncate(named(AT_FDCWD, 0).name(), static_cast<off_t>(call_.argument(1)));
            case old_rename: return rename(entry(AT_FDCWD, 0), entry(AT_FDCWD, 1), 0);
            case SYS_renameat: return rename(entry(first, 1), entry(call_.integer(2), 3), 0);
            case SYS_renameat2: return rename(entry(first, 1), entry(call_.integer(2), 3), call_.integer(4));
            case old_link: return link(named(AT_FDCWD, 0, AT_SYMLINK_NOFOLLOW), entry(AT_FDCWD, 1));
            case SYS_linkat: return link(named(first, 1, flags_of_link()), entry(call_.integer(2), 3));
            default: fail_with(ENOSYS);
        }
    }

private:
    using Microseconds = std::array<timeval, 2>;
    using Nanoseconds = std::array<timespec, 2>;

    struct Entry {
        ScratchFile folder;
        std::string name;
    };

    [[nodiscard]] ScratchFile opened(int descriptor) const { return {call_.locate(descriptor), scratch_}; }

    [[nodiscard]] ScratchFile named(int folder, std::size_t at, int flags = 0) const {
        const std::string path = call_.text_at(call_.argument(at));
        if (path.empty() && (flags & AT_EMPTY_PATH) == 0) fail_with(ENOENT);
        return {call_.locate(folder, path), scratch_, path.empty() || (flags & AT_SYMLINK_NOFOLLOW) == 0};
    }

    [[nodiscard]] ScratchFile named_or_opened(int descriptor, int flags) const {
        return call_.argument(1) == 0 ? opened(descriptor) : named(descriptor, 1, flags);
    }

    [[nodiscard]] Entry entry(int folder, std::size_t at) const {
        const std::string path = call_.text_at(call_.argument(at));
        if (path.empty()) fail_with(ENOENT);
        // Slashes at the end belong to the name.
        const std::size_t name = path.rfind('/', path.find_last_not_of('/')) + 1;
        return {{call_.locate(folder, path.substr(0, name)), scratch_}, path.substr(name)};
    }

    [[nodiscard]] int flags_of_link() const {
        return call_.integer(4) | ((call_.integer(4) & AT_SYMLINK_FOLLOW) == 0 ? AT_SYMLINK_NOFOLLOW : 0);
    }

    [[nodiscard]] long set_mode(const ScratchFile& file, std::size_t at) const {
        return ::chmod(file.name(), static_cast<mode_t>(call_.argument(at)));
    }

    [[nodiscard]] long set_owner(const ScratchFile& file, std::size_t at) const {
        return ::chown(file.name(), static_cast<uid_t>(call_.argument(at)), static_cast<gid_t>(call_.argument(at + 1)));
    }

    static long apply(const char* name, const utimbuf* times) { return ::utime(name, times); }
    static long apply(const char* name, const Microseconds* times) { return ::utimes(name, times->data()); }
    static long apply(const char* name, const Nanoseconds* times) {
        return ::utimensat(AT_FDCWD, name, times->data(), 0);
    }

    template <typename Times>
    [[nodiscard]] long set_times(const ScratchFile& file, std::size_t at) const {
        if (call_.argument(at) == 0) return ::utimensat(AT_FDCWD, file.name(), nullptr, 0);
        const auto times = call_.value_at<Times>(call_.argument(at));
        return apply(file.name(), &times);
    }

    static long rename(const Entry& from, const Entry& to, int flags) {
        return ::syscall(SYS_renameat2, from.folder.number(), from.name.c_str(), to.folder.number(), to.name.c_str(),
                         flags);
    }

    static long link(const ScratchFile& file, const Entry& to) {
        return ::linkat(AT_FDCWD, file.name(), to.folder.number(), to.name.c_str(), AT_SYMLINK_FOLLOW);
    }

    const StoppedCall& call_;
    const Path& scratch_;
};

}  // namespace

ScratchFile::ScratchFile(const std::string& path, const Path& scratch, bool follows_link)
    : file_(static_cast<int>(checked(::open(path.c_str(), O_PATH | O_CLOEXEC | (follows_link ? 0 : O_NOFOLLOW))))),
      name_("/proc/self/fd/" + std::to_string(file_.number())) {
    if (!lies_in(std::filesystem::read_symlink(name_), scratch)) fail_with(EROFS);
}

void change_file(const StoppedCall& call, const Path& scratch) {
    call.succeed(checked(FileChange(call, scratch).make()));
}

}  // namespace fika::process::supervisor

#endif
