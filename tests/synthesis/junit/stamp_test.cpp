#include "fika/synthesis/junit/stamp.hpp"

#include <gmock/gmock.h>

#include "helpers/files.hpp"

namespace fika::junit {
namespace {

TEST(Stamp, AnyEditMakesTheFileTheUsers) {
    const std::string text = stamped("class A {\n}\n");
    std::string with_crlf;
    for (const char c : text) with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
    const test::TempFolder folder({{"same", text},
                                   {"crlf", with_crlf},
                                   {"edited", text + ' '},
                                   {"unstamped", "class A {}"},
                                   {"empty", ""},
                                   {"folder/a", ""}});
    const auto is_own = [&](const char* name) { return is_users_own(folder / name, Limits()); };
    for (const char* name : {"same", "crlf", "missing"}) EXPECT_FALSE(is_own(name)) << name;
    for (const char* name : {"edited", "unstamped", "empty", "folder"}) EXPECT_TRUE(is_own(name)) << name;
}

}  // namespace
}  // namespace fika::junit
