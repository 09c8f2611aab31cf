#include "windows_line.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace fika::process {
namespace {

// The examples of Microsoft's "Parsing C command-line arguments", read backwards.
TEST(WindowsCommandLine, IsSplitAgainIntoTheSameWords) {
    EXPECT_EQ(program_line(std::vector<std::string>{"a b c", "d", ""}), R"("a b c" d "")");
    EXPECT_EQ(program_line(std::vector<std::string>{R"(a\\\b)", R"(a\"b)"}), R"(a\\\b "a\\\"b")");
    EXPECT_EQ(program_line(std::vector<std::string>{R"(C:\a b\)"}), R"("C:\a b\\")");
}

TEST(WindowsCommandLine, KeepsTheShellOfABatchFileFromReadingAWord) {
    EXPECT_EQ(batch_line(std::vector<std::string>{"mvn.cmd", "-Dtest=A,B", R"("&calc)", "%PATH%"}),
              R"(cmd.exe /d /e:ON /v:OFF /s /c "mvn.cmd "-Dtest=A,B" """&calc" "%%cd:~,%PATH%%cd:~,%"")");
    EXPECT_EQ(batch_line(std::vector<std::string>{"mvn.cmd", "a\nb"}), std::nullopt);
}

}  // namespace
}  // namespace fika::process
