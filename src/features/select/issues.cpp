#include "diff.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/vcs/contents.hpp"
#include "fika/support/vcs/history.hpp"

namespace fika::select {
namespace {

struct Touch {
    const vcs::FileChange* change;
    const std::string* issue;
};

/// The steps that changed a file, newest first and under whatever name it had.
std::vector<Touch> touches_of(std::string path, std::span<const vcs::Step> steps) {
    std::vector<Touch> touches;
    for (const vcs::Step& step : steps) {
        auto found = std::ranges::lower_bound(step.files, path, {}, &vcs::FileChange::path);
        if (found == step.files.end() || found->path() != path) {
            found = std::ranges::find(step.files, path, [](const vcs::FileChange& file) { return file.before.path; });
        }
        if (found == step.files.end()) continue;
        touches.push_back({&*found, &step.issue});
        if (found->before.exists()) path = found->before.path;
    }
    return touches;
}

}  // namespace

/// Unlike `git blame`, comparing declarations sees lines that were deleted, and is not misled by a reformatting.
void find_issues(std::span<Diff::File> files, const vcs::Repository& repository, const vcs::Range& range,
                 const Context& context) {
    const std::vector<vcs::Step> steps = issue_history(repository, range);
    struct Revisited {
        Diff::File* file;
        std::vector<Touch> touches;
        std::size_t first_version;
    };
    std::vector<Revisited> revisited;
    std::vector<vcs::Version> versions;
    for (Diff::File& file : files) {
        std::vector<Touch> touches = touches_of(file.change.path(), steps);
        if (!touches.empty()) file.issue = *touches.front().issue;
        const auto has_issue = [](const Touch& touch) { return !touch.issue->empty(); };
        if (!file.is_java() || std::ranges::none_of(touches, has_issue)) continue;
        for (const Touch& touch :
             revisited.emplace_back(Revisited{&file, std::move(touches), versions.size()}).touches) {
            versions.push_back(touch.change->before);
            versions.push_back(touch.change->after);
        }
    }
    const std::vector<std::string> contents = read_versions(repository, versions, context.limits.source_size);
    context.workers.for_each(revisited.size(), [&](std::size_t at) {
        Diff::File& file = *revisited[at].file;
        const auto is_settled = [&](const Edit& edit) { return file.issues.contains(edit.newest().key()); };
        const std::string& encoding = context.encodings.of(repository.root() / file.change.path());
        std::size_t version = revisited[at].first_version;
        for (const Touch& touch : revisited[at].touches) {
            if (std::ranges::all_of(file.edits, is_settled)) break;
            const JavaFile before(decode_text(contents[version++], encoding).utf8);
            const JavaFile after(decode_text(contents[version++], encoding).utf8);
            for (const Edit& edit : compare(before, after)) file.issues.emplace(edit.newest().key(), *touch.issue);
        }
        // What is left was changed in a merge.
        for (const Edit& edit : file.edits) file.issues.try_emplace(edit.newest().key());
    });
}

}  // namespace fika::select
