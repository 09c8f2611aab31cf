#include <direct.h>

#include <cerrno>
#include <chrono>
#include <random>

#include <fmt/core.h>

#include "fika/support/base/file_time.hpp"
#include "fika/support/platform/windows.hpp"
#include "private_folder.hpp"

namespace fika::process {

std::string process_id() { return std::to_string(::GetCurrentProcessId()); }

/// Each user has a place for temporary files, whose rights a new folder inherits.
Path make_private_folder(const Path& start) {
    for (std::random_device random;;) {
        Path name = fmt::format("{}{:06x}", start.native(), random() & 0xFFFFFFU);
        if (::_wmkdir(platform::system_name(name).c_str()) == 0) return name;
        if (errno != EEXIST) return {};
    }
}

platform::Handle claim_folder(const Path& folder) { return platform::hold_folder(folder).release(); }

void release_folder(platform::Handle claim) {
    if (claim != platform::no_handle) ::CloseHandle(claim);
}

void if_abandoned(const Path& folder, void (*remove)(const Path&)) {
    // No claim can be kept off while it is removed, so a folder whose maker is about to claim it must be left alone.
    const bool is_new = modified_at(folder) > FileTime::clock::now() - std::chrono::minutes(1);
    if (!is_new && !platform::is_held(folder)) remove(folder);
}

}  // namespace fika::process
