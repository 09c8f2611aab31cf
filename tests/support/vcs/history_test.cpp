#include "fika/support/vcs/history.hpp"

#include <gtest/gtest.h>

namespace fika::vcs {
namespace {

TEST(IssueKeys, TheFirstInAMessageCounts) {
    EXPECT_EQ(issue_key("SHOP-12: undo SHOP-3"), "SHOP-12");
    EXPECT_EQ(issue_key("[LOG4J2-7] Fix"), "LOG4J2-7");
    EXPECT_EQ(issue_key("Merge feature/AB-1-pay"), "AB-1");
    EXPECT_EQ(issue_key("Use UTF-8 for CVE-2021-44228\n\nCloses SEC-4."), "SEC-4");
}

TEST(IssueKeys, LookalikesAreNone) {
    for (const char* message : {"", "-1", "A-1", "shop-12", "myAB-1", "AB-1x", "AB-", "2024-10", "AB-01", "ISO-8859-1"})
        EXPECT_EQ(issue_key(message), "") << message;
}

}  // namespace
}  // namespace fika::vcs
