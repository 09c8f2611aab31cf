#pragma once

#include <filesystem>

#ifdef _WIN32
#include "fika/support/platform/utf8_path.hpp"
#endif

namespace fika {

/// On every system, its text is UTF-8 with `/` between the names.
#ifdef _WIN32
using Path = platform::Utf8Path<>;
#else
using Path = std::filesystem::path;
#endif

}  // namespace fika
