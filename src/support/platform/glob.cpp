#include "fika/support/platform/glob.hpp"

#include <fnmatch.h>

namespace fika::platform {

bool matches_glob(std::string_view pattern, std::string_view text) {
    std::string escaped;
    for (const char byte : pattern) {
        if (byte == '?' || byte == '[' || byte == '\\') escaped += '\\';
        escaped += byte;
    }
    return ::fnmatch(escaped.c_str(), std::string(text).c_str(), 0) == 0;
}

bool matches_path_glob(std::string pattern, const std::string& path) {
    for (std::size_t at = 0; (at = pattern.find("**/", at)) != std::string::npos; ++at) pattern.replace(at, 3, "*(*/)");
    return ::fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR | FNM_EXTMATCH) == 0;
}

}  // namespace fika::platform
