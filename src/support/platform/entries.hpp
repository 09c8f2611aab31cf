#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "fika/support/platform/path.hpp"

namespace fika::platform {

/// `other` is a link, or needs a closer look.
enum class EntryKind : std::uint8_t { file, folder, other };

/// std::filesystem splits every path into its parts, and takes three times as long.
void for_each_entry(const Path& folder, const std::function<void(std::string_view, EntryKind)>& visit);

}  // namespace fika::platform
