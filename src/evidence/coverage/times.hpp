#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>

#include "fika/support/base/files.hpp"

namespace fika::coverage {

using FileTime = std::filesystem::file_time_type;

/// The earliest time if the file is missing.
inline FileTime time_of(const Path& file) {
    std::error_code ignored;
    return last_write_time(file, ignored);
}

/// Of a time in a session.
inline FileTime time_of(std::uint64_t milliseconds) {
    // Some four thousand million seconds, which the file clock can still hold.
    constexpr std::uint64_t latest = 1ULL << 42U;
    const std::chrono::milliseconds since(std::min(milliseconds, latest));
    return std::chrono::file_clock::from_sys(std::chrono::system_clock::time_point(since));
}

}  // namespace fika::coverage
