#pragma once

#include <string>
#include <vector>

#include "fika/support/base/buffer.hpp"
#include "fika/support/base/limits.hpp"
#include "fika/support/platform/path.hpp"

namespace fika {

/// Unlike those of std::filesystem, these never throw: what cannot be examined is not there.
bool is_file(const Path& path);
bool is_folder(const Path& path);

/// Absolute, with links resolved as far as the path exists, so that equal places have equal names.
Path resolved(const Path& path);

/// Whether `path` is `folder` or below it, as they are spelt. `folder` must not end in a slash, unless it is the root.
bool lies_in(const Path& path, const Path& folder);

/// Maps a large file, of which only the parts that are touched get read. Throws InputError.
Buffer map_file(const Path& path);

/// Reads a whole file or pipe, refusing one that is past `limit`. Throws InputError.
Buffer read_file(const Path& path, const Limit& limit);

/// The files and folders directly in `folder`, sorted. None if it cannot be read.
std::vector<Path> list_folder(const Path& folder);

/// Every file below `folder`, relative to it and sorted. A link is followed, unless it leads back to a folder around
/// it. Those that lead nowhere are added to `broken_links`. Throws InputError.
std::vector<std::string> list_files_below(const Path& folder, std::vector<std::string>* broken_links = nullptr);

}  // namespace fika
