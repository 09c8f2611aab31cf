#pragma once

#include <cerrno>
#include <filesystem>

namespace fika::platform {

using Path = std::filesystem::path;

[[noreturn]] inline void fail(const Path& path, int error_number = errno) {
    throw std::filesystem::filesystem_error("", path, {error_number, std::generic_category()});
}

}  // namespace fika::platform
