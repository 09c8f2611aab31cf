#include "text_parts.hpp"

#include <gtest/gtest.h>

namespace fika::generate {
namespace {

TEST(TellingPart, IsTheLineThatAChangeTakesAway) {
    EXPECT_EQ(telling_part("opened\norder 7 is late\nclosed\n", {}, "opened\nclosed\n"), "order 7 is late");
    EXPECT_EQ(telling_part("opened\n", {}, "opened\nclosed\n"), "");
}

TEST(TellingPart, LeavesOutWhatVaries) {
    const std::vector<std::string> others{"Cache@77aa is full after 12 ms"};
    EXPECT_EQ(telling_part("Cache@1b2c is full after 3 ms", others, ""), "is full after");
    EXPECT_EQ(telling_part("Cache@1b2c", others, ""), "");
}

TEST(TellingPart, OfAPathThatVariesIsTheNameOfTheFile) {
    const std::vector<std::string> others{"file:/tmp/b2/shop.xml"};
    EXPECT_EQ(telling_part("file:/tmp/a1/shop.xml", others, ""), "shop.xml");
}

TEST(TellingPart, OfALongTextLiesAroundTheChange) {
    const std::string start = "Order{first=" + std::string(80, 'a') + ", ";
    EXPECT_EQ(telling_part(start + "size=1 mb, paid=true}", {}, start + "size=2 mb, paid=true}"),
              "size=1 mb, paid=true}");
}

}  // namespace
}  // namespace fika::generate
