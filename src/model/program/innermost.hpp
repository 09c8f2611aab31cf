#pragma once

#include <optional>

#include "fika/support/base/files.hpp"

namespace fika::program {

/// Of `count` folders, the index of the innermost that holds `file`. An empty folder holds nothing.
template <typename FolderAt>
std::optional<std::size_t> innermost_holding(const Path& file, std::size_t count, const FolderAt& folder_at) {
    const Path place = resolved(file);
    std::optional<std::size_t> found;
    for (std::size_t at = 0; at < count; ++at) {
        const Path& folder = folder_at(at);
        if (!folder.empty() && lies_in(place, folder) && (!found || folder_at(*found) < folder)) found = at;
    }
    return found;
}

}  // namespace fika::program
