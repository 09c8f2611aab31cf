#include "fika/support/base/text.hpp"

#include <gmock/gmock.h>

#include "fika/support/base/packages.hpp"
#include "fika/support/base/strings.hpp"
#include "helpers/errors.hpp"
#include "helpers/files.hpp"
#include "helpers/property.hpp"

namespace fika {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

TEST(Text, ReadsEveryUnicodeEncodingThatIconvWrites) {
    const std::string text = "class Größe { // 日本 😀\n}\n";
    const test::TempFolder folder({{"plain", text}, {"marked", "\uFEFF" + text}});
    const auto encoded = [&](const char* file, const char* encoding) {
        return test::run({"iconv", "-f", "UTF-8", "-t", encoding, folder / file});
    };
    for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
        EXPECT_THAT(decode_text(encoded("marked", encoding), "ISO-8859-1"), FieldsAre(text, "")) << encoding;
    }
    for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
        EXPECT_THAT(decode_text(encoded("plain", encoding), encoding), FieldsAre(text, "")) << encoding;
    }
}

TEST(Text, NeverGuesses) {
    EXPECT_THAT(decode_text("a\r\nb\r\xE9!"), FieldsAre("a\nb\n\uFFFD!", "line 3 is not UTF-8 text"));
    EXPECT_EQ(decode_text("a\0b\0"s).fault, "line 1 is not UTF-8 text");
    EXPECT_THAT(decode_text("\x80 \xE9 \x81", "Cp1252"), FieldsAre("€ é \uFFFD", "line 1 is not Cp1252 text"));
    EXPECT_THAT(decode_text("é", "ISO-8859-1"), FieldsAre("Ã©", ""));
    EXPECT_THAT(decode_text("\x93\xFA\x96\x7B", "Shift_JIS"), FieldsAre("日本", ""));
    EXPECT_FALSE(is_known_encoding("no-such"));
}

TEST(Text, MarkupDeclaresItsOwnEncoding) {
    EXPECT_THAT(decode_markup("<?xml version='1.0' encoding='ISO-8859-1'?><a>\xE9</a>").utf8, HasSubstr("<a>é</a>"));
    EXPECT_THAT(decode_markup("<?xml version='1.0'?><a encoding='ISO-8859-1'>é</a>").utf8, HasSubstr(">é</a>"));
}

TEST(Encodings, TheFlagComesFirstAndThenTheInnermostModule) {
    const test::TempFolder folder({{"A.java", ""}, {"inner/A.java", ""}, {"inner2/A.java", ""}, {"plain/A.java", ""}});
    Encodings encodings;
    encodings.add(folder / "inner", "Shift_JIS");
    encodings.add(folder.path(), "ISO-8859-1");
    encodings.add(folder / "plain", "${unresolved}");
    EXPECT_EQ(encodings.of(folder / "inner/Deleted.java"), "Shift_JIS");
    EXPECT_EQ(encodings.of(folder / "inner2/A.java"), "ISO-8859-1");

    Diagnostics diagnostics;
    encodings.decode_source("\xE9", folder / "plain/A.java", diagnostics);
    EXPECT_THAT(diagnostics.sorted(),
                ElementsAre(FieldsAre("wrong-encoding", (folder / "plain/A.java").native(), HasSubstr("--encoding"))));

    encodings.named = "IBM850";
    EXPECT_EQ(encodings.of(folder / "inner/A.java"), "IBM850");
}

TEST(ListFile, IsRefusedUntilItsEncodingIsNamed) {
    const test::TempFolder folder(test::Files{{"list", "a\ncaf\xE9\n"}});
    EXPECT_THAT(test::error_of([&] { read_list_file(folder / "list", {}, ""); }),
                HasSubstr("list: line 2 is not UTF-8"));
    EXPECT_THAT(read_list_file(folder / "list", {}, "windows-1252"),
                ElementsAre(FieldsAre("a", 1), FieldsAre("café", 2)));
}

TEST(Text, KeepsALastLetterThatCouldHaveTakenAnAccent) { EXPECT_EQ(decode_text("\xE0", "CP1255").utf8, "\u05D0"); }

TEST(Text, MakesLineEndsUniform) { EXPECT_EQ(decode_text("a\r\nb\rc\n\r\r\nd\r").utf8, "a\nb\nc\n\n\nd\n"); }

TEST(Text, RejectsWhatUnicodeCallsIllFormed) {
    for (const char* bytes : {"\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80",
                              "\x80", "eight ok\xE2\x82"}) {
        EXPECT_FALSE(is_utf8(bytes)) << bytes;
    }
}

TEST(Text, AnyBytesDecodeToUtf8) {
    const std::vector marks{""s, "\xEF\xBB\xBF"s, "\xFF\xFE"s, "\xFE\xFF"s, "\xFF\xFE\0\0"s, "\0\0\xFE\xFF"s};
    EXPECT_TRUE(test::holds(1000, [&](const std::string& bytes) {
        const std::string text = decode_text(marks[test::any_below(marks.size())] + bytes).utf8;
        RC_ASSERT(is_utf8(text) && !contains(text, "\r"));
    }));
}

TEST(Text, EncodesCodePointsAsIconvDoes) {
    EXPECT_TRUE(test::holds(1000, [] {
        const auto point = static_cast<char32_t>(test::any_below(0x110000 >> test::any_below(16)));
        RC_PRE(point != '\r' && (point < 0xD800 || point > 0xDFFF));
        std::string utf32 = "\xFF\xFE\0\0"s;
        for (const unsigned shift : {0, 8, 16, 24}) utf32 += static_cast<char>(point >> shift);
        std::string utf8;
        append_utf8(utf8, point);
        RC_ASSERT(utf8 == decode_text(utf32).utf8 && utf8_sequence_length(utf8) == utf8.size());
    }));
}

TEST(ListFile, ReadsListsAsPeopleSaveThem) {
    const test::TempFolder folder(
        {{"list", "\uFEFF# heading\r\n\r\n  a b.jar \t# why\r\n\uFEFFc#d\r\n\x1A"}, {"binary", "PK\3\4\0\0x"s}});
    EXPECT_THAT(read_list_file(folder / "list", {}), ElementsAre(FieldsAre("a b.jar", 3), FieldsAre("c#d", 4)));
    EXPECT_THAT(test::error_of([&] { read_list_file(folder / "binary", {}); }),
                HasSubstr("binary: line 1 is not UTF-8 text"));
}

TEST(Strings, SplitsAndCounts) {
    EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
    EXPECT_EQ(after_last("Plain", '/'), "Plain");
    EXPECT_EQ(before_last("Plain", '/'), "");
    EXPECT_EQ(counted(1, "class", "classes"), "1 class");
    EXPECT_EQ(counted(999, "class", "classes"), "999 classes");
    EXPECT_EQ(counted(1234567, "call"), "1,234,567 calls");
}

TEST(PackageSet, MatchesAtADotHoweverThePrefixIsSpelt) {
    for (const char* spelling : {"com.foo", "com.foo.", " com.foo.* ", "com/foo"}) {
        const PackageSet set{spelling};
        EXPECT_TRUE(set.holds("com/foo/Bar") && set.holds("com/foo/x/Bar")) << spelling;
        EXPECT_FALSE(set.holds("com/foobar/Bar") || set.holds("com/Bar")) << spelling;
    }
    EXPECT_TRUE(PackageSet{"com.foo.Bar"}.holds("com/foo/Bar$Inner"));
    for (const char* bad : {"", "*", "com..foo", "com foo", "com.*.foo"}) EXPECT_FALSE(PackageSet().add(bad)) << bad;
}

}  // namespace
}  // namespace fika
