#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include <gmock/gmock.h>

#include "fika/support/process/child.hpp"
#include "fika/support/process/interrupt.hpp"
#include "fika/support/process/temporary_folder.hpp"
#include "helpers/errors.hpp"
#include "helpers/files.hpp"

namespace fika::process {
namespace {

using testing::HasSubstr;

Command shell(const std::string& script) { return {.argv = {"sh", "-c", script}}; }

/// A process that nothing has waited for yet has no command line.
bool is_running(const std::string& id) {
    return run(shell("test -n \"$(tr -d '\\0' < /proc/" + id + "/cmdline)\"")).exit.succeeded();
}

TEST(Process, PassesMoreThanAPipeHoldsBothWays) {
    const std::string input(1U << 20U, 'x');
    const Captured captured = run(shell("cat; echo oops >&2; exit 3"), input);
    EXPECT_EQ(captured.out, input);
    EXPECT_EQ(captured.err, "oops\n");
    EXPECT_EQ(captured.exit.describe(), "exited with status 3");
    EXPECT_TRUE(run({{"true"}}, input).exit.succeeded());
    EXPECT_EQ(run(shell("kill -9 $$")).exit.describe(), "was ended by signal 9");
}

TEST(Process, GetsItsArgumentsFolderAndVariablesAsGiven) {
    const TemporaryFolder folder;
    EXPECT_EQ(run({{"printf", "%s|", "a b", "$HOME", ""}}).out, "a b|$HOME||");
    EXPECT_EQ(run({{"pwd", "-P"}, folder.path()}).out, folder.path().native() + "\n");
    EXPECT_EQ(run({.argv = {"env"}, .environment = {{"A", "1"}}, .inherits_environment = false}).out, "A=1\n");
    EXPECT_EQ(run({.argv = {"printenv", "HOME"}, .environment = {{"HOME", std::nullopt}}}).out, "");
}

TEST(Process, SaysWhyItCannotStart) {
    EXPECT_THAT(test::error_of([] { return run({{"fika-no-such-program"}}); }), HasSubstr("no such program"));
    EXPECT_THAT(test::error_of([] { return run({{"true"}, "/no/such/folder"}); }), HasSubstr("no such folder"));
    EXPECT_THAT(test::error_of([] { return run({{"/dev/null"}}); }), HasSubstr("cannot be started"));
}

TEST(Process, EndsAllThatItStarted) {
    const Captured left = run(shell("sleep 600 & printf $!"));
    EXPECT_TRUE(left.exit.succeeded());
    EXPECT_TRUE(is_running(std::to_string(::getpid())));
    EXPECT_FALSE(is_running(left.out));
    EXPECT_EQ(run({{"sleep", "600"}}, {}, Clock::now()).exit.kind, Exit::Kind::timed_out);
}

TEST(Process, AnInterruptEndsOnlyWhatIsUnderWay) {
    const InterruptScope scope;
    EXPECT_EQ(run(shell("kill -INT $PPID; sleep 600")).exit.kind, Exit::Kind::interrupted);
    EXPECT_TRUE(run({{"sleep", "0.1"}}).exit.succeeded());
}

TEST(Interrupt, OneThatIsSentTwiceCountsOnce) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        const auto earlier = std::signal(number, SIG_DFL);
        {
            const InterruptScope scope;
            EXPECT_FALSE(interrupted());
            std::raise(number);
            std::raise(number);
            EXPECT_TRUE(interrupted()) << number;
        }
        EXPECT_EQ(std::signal(number, earlier), SIG_DFL);
    }
}

TEST(Interrupt, AClosedPipeIsNoneAndNeitherIsAHangUpUnderNohup) {
    const auto earlier = std::signal(SIGHUP, SIG_IGN);
    {
        const InterruptScope scope;
        std::raise(SIGPIPE);
        std::raise(SIGHUP);
        EXPECT_FALSE(interrupted());
    }
    std::signal(SIGHUP, earlier);
}

TEST(InterruptDeathTest, ALaterOneEndsTheProcess) {
    const auto insist = [] {
        const InterruptScope scope;
        std::raise(SIGTERM);
        std::this_thread::sleep_for(std::chrono::seconds(1));
        std::raise(SIGTERM);
    };
    EXPECT_EXIT(insist(), testing::KilledBySignal(SIGTERM), "");
}

TEST(TemporaryFolder, GoesWithAllThatItHoldsButNotWhatItLinksTo) {
    const test::TempFolder outside(test::Files{{"kept", ""}});
    Path path;
    {
        const TemporaryFolder folder;
        path = folder.path();
        folder.write("locked/file", "text");
        create_directory_symlink(outside.path(), path / "locked/link");
        permissions(path / "locked", std::filesystem::perms::none);
    }
    EXPECT_FALSE(is_folder(path));
    EXPECT_TRUE(is_file(outside / "kept"));
}

TEST(TemporaryFolder, OfAKilledRunIsRemovedLaterAndNoOtherIs) {
    const test::TempFolder place({{"fika-backup/file", ""}, {"else/file", ""}});
    create_directory_symlink(place / "else", place / "fika-scratch.1.linked");
    const auto die = [&] {
        ::setenv("TMPDIR", place.path().c_str(), 1);
        const TemporaryFolder folder;
        folder.write("deep/file", "text");
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(die(), testing::KilledBySignal(SIGKILL), "");
    ASSERT_EQ(list_folder(place.path()).size(), 4U);
    const auto run_again = [&] {
        ::setenv("TMPDIR", place.path().c_str(), 1);
        const TemporaryFolder live;
        live.write("live", "");
        remove_abandoned_folders();
        ::_exit(0);
    };
    EXPECT_EXIT(run_again(), testing::ExitedWithCode(0), "");
    EXPECT_THAT(list_files_below(place.path()),
                testing::UnorderedElementsAre("else/file", "fika-backup/file", "fika-scratch.1.linked/file",
                                              testing::EndsWith("/live")));
}

}  // namespace
}  // namespace fika::process
