#include "fika/support/vcs/changes.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "raw_diff.hpp"

namespace fika::vcs {
namespace {

using Words = std::vector<std::string>;

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Only plumbing is used: `git diff` rewrites the index, and obeys dozens of settings.
std::vector<RawChange> raw_diff(const Repository& repository, const Words& command, const Words& commits) {
    const Words options{"-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=none"};
    const std::string output = repository.git(joined(joined(command, options), joined(commits, {"--"})));
    const std::vector<std::string_view> items = records(output);
    std::vector<RawChange> changes;
    for (std::size_t at = 0; at + 1 < items.size(); at += 2)
        changes.push_back(parse_raw_change(items[at], items[at + 1]));
    return changes;
}

/// As git reads a line that starts with a quote.
std::string quoted_line(std::string_view path) {
    std::string line = "\"";
    for (const char byte : path) {
        if (byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ') {
            line += fmt::format("\\{:03o}", static_cast<unsigned>(byte));
        } else {
            line += byte;
        }
    }
    return line += "\"\n";
}

void add_untracked(const Repository& repository, std::vector<RawChange>& changes) {
    std::map<std::string, std::size_t, std::less<>> known;
    for (std::size_t at = 0; at < changes.size(); ++at) known[changes[at].file.path()] = at;
    const std::string output = repository.git({"ls-files", "-z", "--others", "--exclude-standard"});
    for (const std::string_view path : records(output)) {
        std::error_code ignored;
        const Version version{
            std::string(path), {}, is_regular_file(symlink_status(repository.root() / path, ignored))};
        if (const auto found = known.find(path); found != known.end()) {
            // It was taken out of the index, and left on the disk.
            changes[found->second].file.after = version;
            changes[found->second].same_mode = true;
        } else {
            changes.push_back({{{}, version, true}});
        }
    }
}

/// Git answers from the index for a file that is marked `assume-unchanged` or `skip-worktree`.
void add_unwatched(const Repository& repository, std::vector<RawChange>& changes) {
    const std::string output = repository.git({"ls-files", "-z", "-v", "--stage"});
    std::map<std::string, std::size_t, std::less<>> known;
    for (std::size_t at = 0; at < changes.size(); ++at) known[changes[at].file.path()] = at;
    for (const std::string_view entry : records(output)) {
        // As in `h 100644 OBJECT 0<TAB>PATH`.
        const bool is_skipped = entry.starts_with('S') || entry.starts_with('s');
        if ((!is_skipped && !is_lower(entry.front())) || !entry.substr(2).starts_with("100")) continue;
        const std::string path(entry.substr(entry.find('\t') + 1));
        const bool is_there = is_file(repository.root() / path);
        // A sparse checkout lacks such files.
        if (is_skipped && !is_there) continue;
        const auto found = known.find(path);
        RawChange& change = found != known.end()
                                ? changes[found->second]
                                : changes.emplace_back(RawChange{{{path, std::string(split(entry, ' ')[2])}}, true});
        change.file.after = is_there ? Version{path} : Version();
        change.same_mode = change.same_mode && is_there;
    }
}

/// The index is not refreshed, so git also lists the files of which only the time or the inode is new.
void drop_unchanged(const Repository& repository, const Words& no_filters, std::vector<RawChange>& changes) {
    std::vector<FileChange*> suspects;
    std::string paths;
    for (RawChange& change : changes) {
        FileChange& file = change.file;
        if (!change.same_mode || !file.after.object.empty()) continue;
        if (file.after.regular) {
            suspects.push_back(&file);
            paths += quoted_line(file.path());
            continue;
        }
        std::error_code error;
        const Path target = read_symlink(repository.root() / file.path(), error);
        if (!error && repository.git({"cat-file", "blob", file.before.object}) == target.native()) file = {};
    }
    if (suspects.empty()) return;
    const std::string output = repository.git(joined(no_filters, {"hash-object", "--stdin-paths"}), paths);
    const std::vector<std::string_view> objects = records(output, '\n');
    for (std::size_t at = 0; at < std::min(objects.size(), suspects.size()); ++at) {
        if (objects[at] == suspects[at]->before.object) *suspects[at] = {};
    }
}

std::vector<RawChange> work_tree_changes(const Repository& repository, const std::string& from) {
    const Words no_filters = repository.without_filters();
    std::vector<RawChange> changes = raw_diff(repository, joined(no_filters, {"diff-index"}), {from});
    add_untracked(repository, changes);
    add_unwatched(repository, changes);
    drop_unchanged(repository, no_filters, changes);
    return changes;
}

}  // namespace

FileChange::Kind FileChange::kind() const {
    if (!before.exists()) return Kind::added;
    if (!after.exists()) return Kind::deleted;
    return before.path == after.path ? Kind::modified : Kind::renamed;
}

std::vector<FileChange> changed_files(const Repository& repository, const Range& range) {
    std::vector<FileChange> files;
    for (RawChange& change : range.ends_in_work_tree() ? work_tree_changes(repository, range.from)
                                                       : raw_diff(repository, {"diff-tree"}, {range.from, range.to})) {
        if (!change.file.path().empty()) files.push_back(std::move(change.file));
    }
    pair_renames(files);
    return files;
}

}  // namespace fika::vcs
