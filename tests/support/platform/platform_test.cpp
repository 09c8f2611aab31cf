#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <gmock/gmock.h>

#include "fika/support/platform/atomic_file.hpp"
#include "fika/support/platform/environment.hpp"
#include "fika/support/platform/file.hpp"
#include "fika/support/platform/glob.hpp"
#include "fika/support/platform/shared_library.hpp"
#include "helpers/files.hpp"

namespace fika::platform {
namespace {

TEST(Environment, AnEmptyVariableIsNotSet) {
    ::setenv("FIKA_TEST_VARIABLE", "x", 1);
    EXPECT_EQ(environment_variable("FIKA_TEST_VARIABLE"), "x");
    ::setenv("FIKA_TEST_VARIABLE", "", 1);
    EXPECT_EQ(environment_variable("FIKA_TEST_VARIABLE"), std::nullopt);
}

TEST(Glob, OnlyTheStarIsSpecialInAName) {
    EXPECT_TRUE(matches_glob("a.*.run(int[])", "a.b.C.run(int[])"));
    EXPECT_TRUE(matches_glob("*a*a", "aa"));
    EXPECT_TRUE(matches_glob("*", "a/.b"));
    EXPECT_TRUE(matches_glob("a\\", "a\\"));
    EXPECT_FALSE(matches_glob("*a*a", "a"));
    EXPECT_FALSE(matches_glob("a?", "ab"));
    EXPECT_FALSE(matches_glob("[ab]", "a"));
}

TEST(Glob, APathMatchesByAnyOfItsFolders) {
    EXPECT_TRUE(matches_path_glob("docs", "docs/a/b.md"));
    EXPECT_TRUE(matches_path_glob("**/*.md", "b.md"));
    EXPECT_TRUE(matches_path_glob("a/**/b.md", "a/x/y/b.md"));
    EXPECT_FALSE(matches_path_glob("docs", "docs2/b.md"));
    EXPECT_TRUE(matches_path_glob("**/a/**/b*/**/c", "x/a/b1/c/d"));
    EXPECT_TRUE(matches_path_glob("a**/b", "ab"));
    EXPECT_FALSE(matches_path_glob("**/b.md", "a/xb.md"));
    EXPECT_FALSE(matches_path_glob("a/**/b/**/c", "a/c/b"));
}

TEST(AtomicFile, ReplacesTheOldFileOnlyOnCommit) {
    const test::TempFolder folder(test::Files{{"out", "old"}});
    AtomicFile(folder / "out").write("abandoned");
    AtomicFile file(folder / "out");
    file.write("new");
    EXPECT_EQ(test::contents_of(folder / "out"), "old");
    file.close();
    file.put_in_place();
    file.drop_earlier();
    EXPECT_EQ(test::contents_of(folder / "out"), "new");
    EXPECT_THAT(files_below(folder.path()).files, testing::ElementsAre("out"));
}

TEST(DeferredSignals, EndTheProcessOnlyAfterwards) {
    const auto interrupt = [] {
        const DeferredSignals deferred;
        std::raise(SIGTERM);
        std::fputs("went on", stderr);
    };
    EXPECT_EXIT(interrupt(), testing::KilledBySignal(SIGTERM), "went on");
}

TEST(File, HasTheTimeThatTouchGaveIt) {
    const test::TempFolder folder;
    test::run({"touch", "--date=@1234567890", folder / "file"});
    EXPECT_EQ(modification_time(folder / "file"), 1234567890);
    EXPECT_EQ(modification_time(folder / "missing"), 0);
}

TEST(SharedLibrary, IsNullIfMissing) { EXPECT_EQ(load_library("libfika-no-such.so"), nullptr); }

}  // namespace
}  // namespace fika::platform
