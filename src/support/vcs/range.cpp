#include "fika/support/vcs/range.hpp"

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::vcs {
namespace {

constexpr const char* deepen_remedy =
    "Fetch more history with `git fetch --unshallow`; on GitHub Actions set `fetch-depth: 0`, and on GitLab "
    "`GIT_DEPTH: 0`";

/// Empty if there is none.
std::string commit_named(const Repository& repository, const std::string& revision) {
    if (revision.starts_with('-')) return {};
    const process::Captured result = repository.attempt({"rev-parse", "--verify", "--quiet", revision + "^{commit}"});
    return result.exit.succeeded() ? std::string(trim(result.out)) : std::string();
}

std::string last_pushed(const Repository& repository, const std::string& location) {
    for (const char* revision : {"@{push}", "@{upstream}"}) {
        if (std::string commit = commit_named(repository, revision); !commit.empty()) return commit;
    }
    throw InputError(location, "the checkout is on no branch with an upstream, so the last push is not known",
                     "Set one with `git push -u` or `git branch --set-upstream-to`, or name a revision, as in "
                     "`--from origin/main --merge-base`");
}

std::string resolve_end(const Repository& repository, std::string_view flag, const std::string& name) {
    const std::string location = fmt::format("{} {}", flag, name);
    if (name == latest_push) return last_pushed(repository, location);
    std::string commit = commit_named(repository, name == latest_commit ? "HEAD" : name);
    if (!commit.empty()) return commit;
    if (contains(name, "..")) {
        throw InputError(location, "it is a range, not a revision",
                         "Write A..B as `--from A --to B`, and add --merge-base for A...B");
    }
    if (repository.is_shallow())
        throw InputError(location, "this clone is shallow, and has no such commit", deepen_remedy);
    throw InputError(
        location, fmt::format("{} has no such commit", repository.root().native()),
        fmt::format("Name a commit, branch or tag that is fetched, or {} or {}", latest_commit, latest_push));
}

std::string merge_base_of(const Repository& repository, const Range& range, const RangeNames& names) {
    const process::Captured result = repository.attempt({"merge-base", range.from, range.last_commit()});
    if (result.exit.succeeded()) return std::string(trim(result.out));
    const std::string location = "--from " + names.from;
    if (repository.is_shallow())
        throw InputError(location, "this clone is shallow, and ends before the merge base", deepen_remedy);
    throw InputError(location, fmt::format("it has no commit in common with {}", names.to),
                     "Name a revision of the same history");
}

}  // namespace

Range resolve_range(const Repository& repository, const RangeNames& names) {
    if (names.from == local_changes) {
        throw InputError("--from " + names.from, "a range can end with the local changes, but not start with them",
                         fmt::format("For those changes, write `--from {} --to {}`", latest_commit, local_changes));
    }
    Range range{resolve_end(repository, "--from", names.from)};
    if (names.to != local_changes) range.to = resolve_end(repository, "--to", names.to);
    // What others have pushed since is no part of this change.
    if (names.to == latest_push) range.to = merge_base_of(repository, {range.to}, {.from = names.to, .to = "HEAD"});
    if (names.merge_base || names.from == latest_push) range.from = merge_base_of(repository, range, names);
    return range;
}

}  // namespace fika::vcs
