#include "fika/input/classfile/source_map.hpp"

#include <gmock/gmock.h>

namespace fika::classfile {
namespace {

std::string shown(const std::optional<SourceMap::Position>& position) {
    return position ? std::string(position->file.name) + ':' + std::to_string(position->line) : "none";
}

constexpr std::string_view till_map =
    "SMAP\nTill.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Till.kt\nshop/TillKt\n+ 2 My Text.kt\nshop/Text\n"
    "*L\n1#1,6:1\n30#2,3:7\n30#2:10\n";

TEST(SourceMap, SaysWhereCodeWasWrittenAndWhereItWasInlined) {
    // Kotlin 1.5 and later, then earlier ones.
    for (const char* calls : {"*S KotlinDebug\n*F\n+ 1 Till.kt\nshop/TillKt\n*L\n3#1:7,3\n5#1:10\n*E\n",
                              "*E\n*S KotlinDebug\n*F\n+ 1 Till.kt\nshop/TillKt\n*L\n3#1,3:7\n5#1:10\n*E\n"}) {
        const std::string text = std::string(till_map) + calls;
        const SourceMap map(text);
        EXPECT_THAT(map.files(), testing::ElementsAre(SourceMap::File{"Till.kt", "shop/TillKt"},
                                                      SourceMap::File{"My Text.kt", "shop/Text"}));
        EXPECT_EQ(shown(map.origin_of(6)), "Till.kt:6");
        EXPECT_EQ(shown(map.inlined_at(6)), "none");
        EXPECT_EQ(shown(map.origin_of(9)), "My Text.kt:32");
        EXPECT_EQ(shown(map.inlined_at(9)), "Till.kt:3");
        EXPECT_EQ(shown(map.origin_of(10)), "My Text.kt:30");
        EXPECT_EQ(shown(map.inlined_at(10)), "Till.kt:5");
        EXPECT_EQ(shown(map.origin_of(11)), "none");
    }
}

TEST(SourceMap, ReadsTheShortFormsOfTheStandard) {
    const SourceMap map("SMAP\r\nA.kt\r\nKotlin\r\n*S Kotlin\r\n*F\r\n7 B.kt\r\n*L\r\n160#7,3:300,2\r\n123:207\r\n*E");
    EXPECT_EQ(shown(map.origin_of(207)), "B.kt:123");
    EXPECT_EQ(shown(map.origin_of(303)), "B.kt:161");
    EXPECT_EQ(shown(map.origin_of(306)), "none");
}

TEST(SourceMap, PassesOverOtherLanguagesAndMalformedEntries) {
    EXPECT_TRUE(SourceMap("SMAP\na.java\nJSP\n*S JSP\n*F\n1 a.jsp\n*L\n1#1,5:10\n*E\n").empty());
    EXPECT_TRUE(SourceMap("SMAP\n*S Kotlin\n*F\n+\n1 A.kt\n*L\n1#2:1\n1#1:2,0\n1#1\nx\n99999999999#1:3\n").empty());
}

}  // namespace
}  // namespace fika::classfile
