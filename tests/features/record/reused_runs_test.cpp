#include "reused_runs.hpp"

#include <gmock/gmock.h>

#include "fika/input/recording/snapshot.hpp"
#include "helpers/files.hpp"

namespace fika::record {
namespace {

TEST(ReusedRuns, GetThePresentScriptsAndSourcesButNotWhatATestMayHaveRead) {
    const std::vector<std::string> names{"build.gradle", "src/main/A.java", "src/test/Opened.java",
                                         "src/test/data.txt"};
    test::Files files;
    for (const std::string& name : names) files.emplace(name, "new");
    const test::TempFolder folder(files);
    const Path root = resolved(folder.path());
    const std::uint32_t old = recording::checksum_of("old");
    const std::uint32_t present = recording::checksum_of("new");

    recording::Snapshot snapshot{{root}, {{root / "src/main/Deleted.java", old}}};
    for (const std::string& name : names) snapshot.files.emplace(root / name, old);
    recording::Recording recording;
    const recording::SnapshotId id = recording.snapshots.add(snapshot);
    recording.scopes.add({.jvm = recording.jvms.add({.snapshot = id}), .files = {root / "src/test/Opened.java"}});

    renew_snapshots(recording);
    const std::map<Path, std::uint32_t> expected{{root / "build.gradle", present},
                                                 {root / "src/main/A.java", present},
                                                 {root / "src/test/Opened.java", old},
                                                 {root / "src/test/data.txt", old}};
    EXPECT_EQ(recording.snapshots[id].files, expected);
}

}  // namespace
}  // namespace fika::record
