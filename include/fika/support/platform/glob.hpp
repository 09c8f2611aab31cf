#pragma once

#include <string>
#include <string_view>

namespace fika::platform {

/// `*` stands for any text. Nothing else is special, since signatures hold `[]`.
bool matches_glob(std::string_view pattern, std::string_view text);

/// Whether a shell's pattern matches `path` or one of its folders. `*` also matches slashes, and `**/` any folders.
bool matches_path_glob(std::string pattern, const std::string& path);

}  // namespace fika::platform
