#pragma once

#include <filesystem>
#include <system_error>

#include "fika/support/platform/path.hpp"

namespace fika {

using FileTime = std::filesystem::file_time_type;

/// The earliest time if the file is missing.
inline FileTime modified_at(const Path& file) {
    std::error_code ignored;
    return last_write_time(file, ignored);
}

}  // namespace fika
