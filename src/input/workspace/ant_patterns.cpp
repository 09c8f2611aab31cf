#include "fika/input/workspace/jacoco_exclusions.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/glob.hpp"

namespace fika::workspace {
namespace {

bool matches_segment(std::string_view pattern, std::string_view name) {
    return contains(pattern, "?") ? platform::matches_path_glob(std::string(pattern), std::string(name))
                                  : platform::matches_glob(pattern, name);
}

}  // namespace

bool matches_ant_pattern(std::string_view pattern, std::string_view path) {
    std::vector<std::string_view> parts = split(pattern, '/');
    if (parts.size() > 1 && parts.back().empty()) parts.back() = "**";
    const std::vector<std::string_view> names = split(path, '/');
    // For each count of names, whether the parts so far match that many.
    std::vector<bool> matched(names.size() + 1);
    matched[0] = true;
    for (const std::string_view part : parts) {
        std::vector<bool> next(matched.size());
        next[0] = part == "**" && matched[0];
        for (std::size_t count = 1; count < next.size(); ++count) {
            next[count] = part == "**" ? matched[count] || next[count - 1]
                                       : matched[count - 1] && matches_segment(part, names[count - 1]);
        }
        matched = std::move(next);
    }
    return matched.back();
}

}  // namespace fika::workspace
