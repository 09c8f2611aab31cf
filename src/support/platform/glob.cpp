#include "fika/support/platform/glob.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

namespace fika::platform {
namespace {

/// The places in `path` at which `pattern` and then `**/` can end, if they begin at one of `starts`.
std::set<std::size_t> after_any_folders(const std::string& pattern, const std::string& path,
                                        const std::set<std::size_t>& starts) {
    std::set<std::size_t> ends;
    for (const std::size_t start : starts) {
        bool has_matched = false;
        for (std::size_t end = start; end <= path.size(); ++end) {
            const bool matches = ::fnmatch(pattern.c_str(), path.substr(start, end - start).c_str(), 0) == 0;
            if (matches || (has_matched && path[end - 1] == '/')) ends.insert(end);
            has_matched = has_matched || matches;
        }
    }
    return ends;
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view text) {
    std::string escaped;
    for (const char byte : pattern) {
        if (byte == '?' || byte == '[' || byte == '\\') escaped += '\\';
        escaped += byte;
    }
    return ::fnmatch(escaped.c_str(), std::string(text).c_str(), 0) == 0;
}

bool matches_path_glob(std::string pattern, const std::string& path) {
    const std::size_t at = pattern.find("**/");
    if (at == std::string::npos) return ::fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
    std::set<std::size_t> ends{0};
    for (std::size_t next = at; next != std::string::npos; next = pattern.find("**/")) {
        ends = after_any_folders(pattern.substr(0, next), path, ends);
        pattern.erase(0, next + 3);
    }
    return std::ranges::any_of(
        ends, [&](std::size_t start) { return ::fnmatch(pattern.c_str(), &path[start], FNM_LEADING_DIR) == 0; });
}

}  // namespace fika::platform
