#include "reused_runs.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "fika/input/recording/snapshot.hpp"
#include "fika/input/workspace/compiled_sources.hpp"

namespace fika::record {
namespace {

void renew(recording::Snapshot& snapshot, const std::set<Path>& opened) {
    std::set<Path> build_files;
    for (const Path& folder : snapshot.folders) {
        for (Path& file : recording::build_files_of(folder)) build_files.insert(std::move(file));
    }
    const auto is_vouched_for = [&](const auto& entry) {
        const Path& file = entry.first;
        return !opened.contains(file) &&
               (build_files.contains(file) || workspace::is_jvm_source(file.filename().native()));
    };
    const recording::Snapshot present = recording::take_snapshot(snapshot.folders, {});
    std::erase_if(snapshot.files, is_vouched_for);
    std::ranges::copy_if(present.files, std::inserter(snapshot.files, snapshot.files.end()), is_vouched_for);
}

}  // namespace

void renew_snapshots(recording::Recording& recording) {
    std::map<recording::SnapshotId, std::set<Path>> opened;
    for (const recording::Scope& scope : recording.scopes) {
        if (const recording::SnapshotId id = recording.jvms[scope.jvm].snapshot)
            opened[id].insert(scope.files.begin(), scope.files.end());
    }
    for (const auto& [id, files] : opened) renew(recording.snapshots[id], files);
}

}  // namespace fika::record
