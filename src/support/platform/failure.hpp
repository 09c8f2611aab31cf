#pragma once

#include <cerrno>

#include "fika/support/platform/path.hpp"

namespace fika::platform {

[[noreturn]] inline void fail(const Path& path, int error_number = errno) {
    throw std::filesystem::filesystem_error("", path, {error_number, std::generic_category()});
}

}  // namespace fika::platform
