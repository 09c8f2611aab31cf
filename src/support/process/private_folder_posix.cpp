#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "private_folder.hpp"

namespace fika::process {
namespace {

int open_folder(const Path& folder) { return ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC); }

}  // namespace

std::string process_id() { return std::to_string(::getpid()); }

Path make_private_folder(const Path& start) {
    std::string name = start.native() + "XXXXXX";
    return ::mkdtemp(name.data()) == nullptr ? Path() : Path(name);
}

int claim_folder(const Path& folder) {
    const int claim = open_folder(folder);
    ::flock(claim, LOCK_SH);
    return claim;
}

void release_folder(int claim) {
    if (claim >= 0) ::close(claim);
}

void if_abandoned(const Path& folder, void (*remove)(const Path&)) {
    const int opened = open_folder(folder);
    if (opened < 0) return;
    struct stat status {};
    if (::fstat(opened, &status) == 0 && status.st_uid == ::geteuid() && ::flock(opened, LOCK_EX | LOCK_NB) == 0)
        remove(folder);
    ::close(opened);
}

}  // namespace fika::process
