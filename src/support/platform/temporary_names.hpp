#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/platform/path.hpp"

namespace fika::platform {

constexpr std::string_view temporary_start = ".fika-";
constexpr std::string_view temporary_end = ".tmp";

inline Path folder_of(const Path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

/// A process id would not do: containers that share a folder have the same ones.
inline std::string temporary_beside(const Path& file) {
    std::random_device random;
    const std::uint64_t number = std::uniform_int_distribution<std::uint64_t>()(random);
    return folder_of(file) / std::string(temporary_start).append(std::to_string(number)).append(temporary_end);
}

inline bool is_temporary_name(std::string_view name) {
    if (!name.starts_with(temporary_start)) return false;
    const std::size_t end = name.find_first_not_of("0123456789", temporary_start.size());
    return end != std::string_view::npos && end > temporary_start.size() && name.substr(end) == temporary_end;
}

/// The folders that `create_directories` would make, innermost first.
inline std::vector<Path> missing_folders(const Path& path) {
    std::vector<Path> folders;
    std::error_code ignored;
    for (Path at = path; at.has_relative_path() && !exists(symlink_status(at, ignored)); at = at.parent_path())
        folders.push_back(at);
    return folders;
}

}  // namespace fika::platform
