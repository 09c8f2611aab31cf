#include "fika/features/reduce/listing.hpp"

#include <gtest/gtest.h>

#include "fika/report/text/commands.hpp"
#include "helpers/files.hpp"

namespace fika::reduce {
namespace {

using namespace std::string_literals;

struct Spelling {
    const char* name;
    std::string whole;  ///< Of the lines a, é and c.
    std::string without_first;
    std::string without_last;
    std::string encoding;
};

const std::vector<Spelling>& spellings() {
    static const std::vector<Spelling> all{
        {"LF", "a\n\xC3\xA9\nc\n", "\xC3\xA9\nc\n", "a\n\xC3\xA9\n"},
        {"CRLF", "a\r\n\xC3\xA9\r\nc\r\n", "\xC3\xA9\r\nc\r\n", "a\r\n\xC3\xA9\r\n"},
        {"CR", "a\r\xC3\xA9\rc\r", "\xC3\xA9\rc\r", "a\r\xC3\xA9\r"},
        {"mixed, no last end", "a\r\xC3\xA9\r\nc", "\xC3\xA9\r\nc", "a\r\xC3\xA9\r\n"},
        {"BOM", "\xEF\xBB\xBF\x61\n\xC3\xA9\nc", "\xEF\xBB\xBF\xC3\xA9\nc", "\xEF\xBB\xBF\x61\n\xC3\xA9\n"},
        {"Latin-1", "a\n\xE9\nc\n", "\xE9\nc\n", "a\n\xE9\n", "ISO-8859-1"},
        {"UTF-16LE", "\xFF\xFE\x61\0\r\0\n\0\xE9\0\n\0c\0"s, "\xFF\xFE\xE9\0\n\0c\0"s,
         "\xFF\xFE\x61\0\r\0\n\0\xE9\0\n\0"s},
        {"UTF-16BE, no BOM", "\0a\0\n\0\xE9\0\n\0c"s, "\0\xE9\0\n\0c"s, "\0a\0\n\0\xE9\0\n"s, "UTF-16BE"},
        {"UTF-32LE", "\xFF\xFE\0\0a\0\0\0\n\0\0\0\xE9\0\0\0\n\0\0\0c\0\0\0"s, "\xFF\xFE\0\0\xE9\0\0\0\n\0\0\0c\0\0\0"s,
         "\xFF\xFE\0\0a\0\0\0\n\0\0\0\xE9\0\0\0\n\0\0\0"s},
    };
    return all;
}

TEST(Listing, KeptLinesKeepTheirBytes) {
    for (const Spelling& spelling : spellings()) {
        SCOPED_TRACE(spelling.name);
        const Listing file("A.java", "A.java", spelling.whole, spelling.encoding);
        EXPECT_EQ(file.text(Kept{1, 2}), "a\n\xC3\xA9\n");
        EXPECT_EQ(file.bytes(file.all()), spelling.whole);
        EXPECT_EQ(file.bytes({2, 3}), spelling.without_first);
        EXPECT_EQ(file.bytes({1, 2}), spelling.without_last);
    }
}

TEST(Listing, ALetterThatHoldsTheByteOfALineFeedEndsNoLine) {
    EXPECT_EQ(Listing("A.java", "A.java", "\xFF\xFE\x0A\x01\n\0b\0"s).bytes({1}), "\xFF\xFE\x0A\x01\n\0"s);
}

void expect_diff_to_apply(const std::string& bytes, const Kept& kept) {
    const test::TempFolder folder(test::Files{{"my src/A.java", bytes}});
    Reduction reduction{.files = {Listing("A.java", folder / "my src/A.java", bytes)}, .kept = {kept}};
    test::write_files(folder.path(), {{"diff", report::reduction_diff(reduction, folder.path())}});
    test::run({"git", "apply", "--check", "diff"}, folder.path());
    test::run({"patch", "-p1", "--binary", "--fuzz=0", "-i", "diff"}, folder.path());
    EXPECT_EQ(test::contents_of(folder / "my src/A.java"), reduction.files[0].bytes(kept));
}

TEST(Diff, PatchTurnsTheOriginalIntoTheResult) {
    for (const Spelling& spelling : spellings()) {
        SCOPED_TRACE(spelling.name);
        for (const Kept& kept : {Kept{}, Kept{2}, Kept{1, 3}, Kept{2, 3}}) expect_diff_to_apply(spelling.whole, kept);
    }
    std::string numbers;
    Kept most;
    for (Line line = 1; line <= 40; ++line) {
        numbers += std::to_string(line) + '\n';
        if (line != 2 && line != 9 && line != 20 && line != 40) most.push_back(line);
    }
    expect_diff_to_apply(numbers, most);
    // Lines that repeat, and each distance at which two hunks merge or part.
    std::string repeats;
    for (Line line = 1; line <= 30; ++line) repeats += line % 3 == 0 ? "}\n" : std::to_string(line % 7) + '\n';
    for (Line step = 2; step <= 10; ++step) {
        Kept kept;
        for (Line line = 1; line <= 30; ++line) {
            if (line % step != 1) kept.push_back(line);
        }
        expect_diff_to_apply(repeats, kept);
    }
}

}  // namespace
}  // namespace fika::reduce
