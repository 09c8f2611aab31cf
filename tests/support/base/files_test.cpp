#include "fika/support/base/files.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include <gmock/gmock.h>

#include "fika/support/base/byte_reader.hpp"
#include "fika/support/base/output_file.hpp"
#include "helpers/errors.hpp"
#include "helpers/files.hpp"

namespace fika {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Files, ErrorsNameTheFileTheCauseAndTheRemedy) {
    const test::TempFolder folder(test::Files{{"sub/five", "12345"}});
    EXPECT_THAT(test::error_of([&] { map_file(folder / "gone"); }),
                HasSubstr("gone: no such file or directory. Check"));
    EXPECT_THAT(test::error_of([&] { map_file(folder / "sub"); }), HasSubstr("sub: is a directory. Name a file"));
    EXPECT_EQ(read_file(folder / "sub/five", {"size", "bytes", 5}).view(), "12345");
    EXPECT_THAT(test::error_of<LimitError>([&] {
                    read_file(folder / "sub/five", {"size", "bytes", 4});
                }),
                testing::AllOf(HasSubstr("five: 5 bytes is past the limit size of 4"), HasSubstr("--limit size=5")));
}

TEST(Files, AnEndlessStreamStopsAtTheLimit) { EXPECT_THROW(read_file("/dev/zero", {"size", "", 99'999}), LimitError); }

TEST(Files, FollowsLinksToFoldersUnderEachOfTheirNames) {
    const test::TempFolder folder({{"root/real/A", ""}, {"else/B", ""}, {"beside", ""}});
    create_directory_symlink("real", folder / "root/alias");
    create_directory_symlink("../else", folder / "root/out");
    create_directory_symlink("../root", folder / "else/back");
    create_directory_symlink("..", folder / "root/up");
    create_symlink("gone", folder / "root/broken");
    create_symlink("self", folder / "root/self");
    std::vector<std::string> broken;
    EXPECT_THAT(list_files_below(folder / "root", &broken), ElementsAre("alias/A", "out/B", "real/A"));
    EXPECT_THAT(broken, ElementsAre("broken", "self"));
}

TEST(Files, GivesUpLinksThatMultiplyThePathsAndSaysWhich) {
    const test::TempFolder folder(test::Files{{"30/last", ""}});
    for (int level = 0; level <= 30; ++level) create_directory(folder / std::to_string(level));
    for (int level = 0; level < 30; ++level) {
        for (const char* name : {"a", "b"})
            create_directory_symlink(folder / std::to_string(level + 1), folder / std::to_string(level) / name);
    }
    std::vector<std::string> broken;
    EXPECT_THAT(list_files_below(folder / "0", &broken), testing::Contains(testing::EndsWith("a/a/last")));
    EXPECT_THAT(broken, testing::Not(testing::IsEmpty()));
}

TEST(Files, ListsInOrderWithoutGoingRoundALoop) {
    const test::TempFolder folder({{"b/z", ""}, {"b/a/y", ""}, {"a", ""}});
    create_directory_symlink(folder.path(), folder / "b/loop");
    create_symlink(folder / "a", folder / "link");
    create_symlink(folder / "gone", folder / "broken");
    EXPECT_THAT(list_files_below(folder.path()), ElementsAre("a", "b/a/y", "b/z", "link"));
}

TEST(Limits, AreRaisedByName) {
    Limits limits;
    limits.set("class-size=3G");
    limits.set("paths=7");
    EXPECT_EQ(limits.class_size.value, 3ULL << 30U);
    EXPECT_EQ(limits.paths.value, 7U);
    for (const char* bad :
         {"paths", "paths=", "paths=0", "paths=-1", "paths=1.5", "paths=K", "paths=99999999999G", "paths=x=1"}) {
        EXPECT_THAT(test::error_of([&] { limits.set(bad); }), HasSubstr("not a positive whole number")) << bad;
    }
    EXPECT_THAT(test::error_of([&] { limits.set("size=1"); }), HasSubstr("Use one of archive-entries, class-size"));
}

TEST(ByteReader, ReadsBothOrdersAndNeverPastTheEnd) {
    EXPECT_EQ(BigEndianReader("\1\2\3\4").u32(), 0x01020304U);
    EXPECT_EQ(LittleEndianReader("\1\2\3\4").u32(), 0x04030201U);
    EXPECT_THROW(BigEndianReader("\1\2\3\4", 1).u32(), FormatError);
    EXPECT_THROW(BigEndianReader("\1\2\3\4", 1).skip(UINT64_MAX), FormatError);
}

class EarlierOutput : public testing::Test {
protected:
    void expect_only(const std::string& content) const {
        EXPECT_THAT(list_files_below(folder.path()), ElementsAre("out.json"));
        EXPECT_EQ(test::contents_of(path), content);
    }

    const test::TempFolder folder{test::Files{{"out.json", "earlier"}}};
    const Path path = folder / "out.json";
};

TEST_F(EarlierOutput, IsReplacedOnlyByACommit) {
    OutputFile(path).write("abandoned");
    expect_only("earlier");
    OutputFile file(path);
    file.write("lat");
    file.write("er");
    EXPECT_EQ(test::contents_of(path), "earlier");
    file.commit();
    expect_only("later");
}

TEST_F(EarlierOutput, GivesWayToALargeFileThatKeepsNoSpareBlocks) {
    const std::string piece((1U << 20U) + 1, 'x');
    OutputFile file(path);
    for (int count = 0; count < 5; ++count) file.write(piece);
    file.commit();
    struct stat status {};
    ASSERT_EQ(::stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_size, 5 * piece.size());
    EXPECT_LT(status.st_blocks * 512, 6 * piece.size());
}

TEST_F(EarlierOutput, SurvivesAKill) {
    const auto die_writing = [&] {
        OutputFile file(path);
        file.write("half");
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(die_writing(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(test::contents_of(path), "earlier");
}

TEST_F(EarlierOutput, SurvivesAFullDisk) {
    // A limit on the size of files fails a write part of the way, as a full disk does, and needs no mount.
    const auto fill_disk = [&] {
        const rlimit room{4096, 4096};
        ::setrlimit(RLIMIT_FSIZE, &room);
        std::signal(SIGXFSZ, SIG_IGN);
        std::fputs(test::error_of([&] { OutputFile(path).write(std::string(5000, 'x')); }).c_str(), stderr);
        ::_exit(0);
    };
    EXPECT_EXIT(fill_disk(), testing::ExitedWithCode(0), "out.json: it cannot be written: .*Free some space");
    expect_only("earlier");
}

TEST_F(EarlierOutput, IsPutBackIfALaterFileCannotTakeItsPlace) {
    {
        OutputSet outputs;
        outputs.create(path).write("later");
        outputs.add(folder / "new/deep/Test.java", "new");
        outputs.add(folder / "last", "last");
        create_directory(folder / "last");
        EXPECT_THAT(test::error_of([&] { outputs.commit(); }), HasSubstr("last: it cannot be written: is a directory"));
    }
    expect_only("earlier");
    EXPECT_THAT(list_folder(folder.path()), ElementsAre(folder / "last", path));
}

TEST_F(EarlierOutput, IsReplacedWithMoreFilesThanCanBeOpen) {
    const auto write_many = [&] {
        const rlimit few{32, 32};
        ::setrlimit(RLIMIT_NOFILE, &few);
        OutputSet outputs;
        for (int count = 0; count < 50; ++count) outputs.add(folder / std::to_string(count), "");
        outputs.add(path, "later");
        outputs.commit();
        ::_exit(0);
    };
    EXPECT_EXIT(write_many(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(test::contents_of(path), "later");
    EXPECT_EQ(list_folder(folder.path()).size(), 51U);
}

TEST_F(EarlierOutput, LosesWhatAKilledRunLeftButNotWhatALiveOneHolds) {
    const auto die_before_commit = [&] {
        OutputSet outputs;
        outputs.add(folder / "killed", "x");
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(die_before_commit(), testing::KilledBySignal(SIGKILL), "");
    ASSERT_EQ(list_folder(folder.path()).size(), 2U);
    OutputSet live;
    live.add(path, "live");
    OutputFile(folder / "other").write("abandoned");
    live.commit();
    expect_only("live");
}

TEST_F(EarlierOutput, IsNoPlaceForAFolder) {
    EXPECT_THAT(test::error_of([&] { return OutputFile(path / "below"); }), HasSubstr("below: it cannot be written"));
    expect_only("earlier");
}

}  // namespace
}  // namespace fika
