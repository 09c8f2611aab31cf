#include "raw_diff.hpp"

#include <algorithm>
#include <map>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::vcs {
namespace {

Version version_of(std::string_view path, std::string_view mode, std::string_view object) {
    if (mode == "000000") return {};
    const bool is_unknown = object.find_first_not_of('0') == std::string_view::npos;
    return {std::string(path), std::string(is_unknown ? "" : object), mode.starts_with("100")};
}

/// Pairs the files whose key one deleted and one added file have, and no other.
template <typename Key>
void pair_by(std::vector<FileChange>& files, const Key& key_of) {
    std::map<std::string, std::pair<std::vector<FileChange*>, std::vector<FileChange*>>> groups;
    for (FileChange& file : files) {
        if (file.kind() == FileChange::Kind::deleted) groups[key_of(file.before)].first.push_back(&file);
        if (file.kind() == FileChange::Kind::added) groups[key_of(file.after)].second.push_back(&file);
    }
    for (const auto& [key, group] : groups) {
        if (key.empty() || group.first.size() != 1 || group.second.size() != 1) continue;
        std::swap(group.first.front()->before, group.second.front()->before);
    }
    std::erase_if(files, [](const FileChange& file) { return file.path().empty(); });
}

}  // namespace

RawChange parse_raw_change(std::string_view header, std::string_view path) {
    const std::vector<std::string_view> words = split(header, ' ');
    if (words.size() != 5 || !header.starts_with(':'))
        throw InputError("git", "it describes a change in an unknown form", "Report this, with `git --version`");
    const std::string_view old_mode = words[0].substr(1);
    return {{version_of(path, old_mode, words[2]), version_of(path, words[1], words[3])}, old_mode == words[1]};
}

void pair_renames(std::vector<FileChange>& files) {
    pair_by(files, [](const Version& version) { return version.object; });
    pair_by(files, [](const Version& version) { return std::string(after_last(version.path, '/')); });
    std::ranges::sort(files, {}, &FileChange::path);
}

}  // namespace fika::vcs
