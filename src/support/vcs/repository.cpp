#include "fika/support/vcs/repository.hpp"

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::vcs {
namespace {

process::Captured run_git(const Path& folder, std::vector<std::string> arguments, std::string_view input) {
    process::Command command{{"git", "--no-optional-locks", "-c", "core.fsmonitor=false"}, folder};
    command.argv.insert(command.argv.end(), std::make_move_iterator(arguments.begin()),
                        std::make_move_iterator(arguments.end()));
    // A partial clone would fetch what it lacks. Older versions of git know only the second way to stop that.
    command.environment = {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}, {"LC_ALL", "C"}};
    // Hooks set the first three, relative to a folder that is not ours.
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_LITERAL_PATHSPECS",
                             "GIT_NOGLOB_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"}) {
        command.environment[name] = std::nullopt;
    }
    return process::run(command, input);
}

std::string complaint_of(const process::Captured& result) {
    const std::string_view text = trim(result.err);
    return text.empty() ? "git " + result.exit.describe() : "git says: " + std::string(first_line(text));
}

Path folder_of(const Path& place) {
    if (is_folder(place)) return place;
    return place.has_parent_path() ? place.parent_path() : ".";
}

}  // namespace

Repository::Repository(std::span<const Path> places) {
    if (!process::find_program("git"))
        throw InputError("git", "there is no such program on the PATH, and it tells what changed", "Install git");
    for (const Path& place : places) {
        const process::Captured result =
            run_git(folder_of(place), {"rev-parse", "--is-shallow-repository", "--show-toplevel"}, {});
        if (result.exit.succeeded()) {
            const std::size_t start = result.out.find('\n') + 1;
            is_shallow_ = result.out.starts_with("true");
            root_ = result.out.substr(start, result.out.size() - start - 1);
            return;
        }
        if (contains(result.err, "safe.directory")) {
            throw InputError(place, complaint_of(result),
                             "If you trust it, run `git config --global --add safe.directory` with that folder");
        }
    }
    throw InputError(places.front(), "it is not in a git work tree, so nothing tells what changed",
                     "Run this in the project's checkout, or name a folder of that with --sources");
}

process::Captured Repository::attempt(std::vector<std::string> arguments, std::string_view input) const {
    return run_git(root_, std::move(arguments), input);
}

std::string Repository::git(std::vector<std::string> arguments, std::string_view input) const {
    process::Captured result = attempt(std::move(arguments), input);
    if (!result.exit.succeeded()) fail(result);
    return std::move(result.out);
}

void Repository::fail(const process::Captured& result) const {
    throw InputError(root_, complaint_of(result),
                     "In a partial clone, run `git log -p FROM..TO >/dev/null` first, which fetches what is needed. "
                     "Otherwise check the repository with `git fsck`");
}

std::vector<std::string> Repository::without_filters() const {
    const std::string keys = attempt({"config", "-z", "--name-only", "--get-regexp", "^filter\\."}).out;
    std::vector<std::string> options;
    for (const std::string_view key : records(keys)) {
        options.emplace_back("-c");
        options.push_back(fmt::format("{}={}", key, key.ends_with(".required") ? "false" : ""));
    }
    return options;
}

std::vector<std::string_view> records(std::string_view output, char end) {
    std::vector<std::string_view> items = split(output, end);
    if (!items.empty() && items.back().empty()) items.pop_back();
    return items;
}

}  // namespace fika::vcs
