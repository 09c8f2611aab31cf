#include "fika/input/source/flaws.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "fika/features/reduce/listing.hpp"
#include "fika/input/source/structure.hpp"
#include "helpers/java.hpp"

namespace fika::reduce {
namespace {

using source::Flaw;

TEST(Flaws, AreFoundOnlyWhereJavacRejectsAFile) {
    const Path fixtures = test::source_root() / "tests/features/reduce/fixtures";
    const Listing file("books/Ledger.java", "", test::contents_of(fixtures / "Ledger.java"));
    const Path folder = test::cached_folder("without each line: " + std::string(file.text()), [&](const Path& work) {
        test::write_files(work, {{"verdicts", ""}});
        const std::string verdicts = test::run({"java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                                                fixtures / "WithoutEachLine.java", fixtures / "Ledger.java"},
                                               work);
        test::write_files(work, {{"verdicts", verdicts}});
    });
    const std::string compiles = test::contents_of(folder / "verdicts");
    ASSERT_EQ(compiles.size(), file.line_count());

    const std::vector<Flaw> excused = source::find_flaws(file.text());
    std::ptrdiff_t caught = 0;
    for (const Line line : file.all()) {
        Kept rest = file.all();
        std::erase(rest, line);
        const bool has_new_flaw = !std::ranges::includes(excused, source::find_flaws(file.text(rest)));
        EXPECT_FALSE(has_new_flaw && compiles[line - 1] == 'y') << "without line " << line << ": " << file.text(line);
        caught += has_new_flaw ? 1 : 0;
    }
    EXPECT_GE(caught * 100, std::ranges::count(compiles, 'n') * 85);
}

TEST(Flaws, NameWhatIsWrong) {
    const auto flaws_in = [](const std::string& members) { return source::find_flaws("class A { " + members + " }"); };
    using Flaws = std::vector<Flaw>;
    using Kind = Flaw::Kind;
    EXPECT_EQ(flaws_in("void f() { (] }"), (Flaws{{Kind::brackets}}));
    EXPECT_EQ(flaws_in("void f() { int x = ; }"), (Flaws{{Kind::syntax}}));
    EXPECT_EQ(flaws_in("void f() { 1 + 2; }"), (Flaws{{Kind::misplaced}}));
    EXPECT_EQ(flaws_in("void f() { break; }"), (Flaws{{Kind::misplaced}}));
    EXPECT_EQ(flaws_in("int f(boolean b) { if (b) return 1; }"), (Flaws{{Kind::missing_return, "f"}}));
    EXPECT_EQ(flaws_in("void f() { return; f(); }"), (Flaws{{Kind::unreachable}}));
    EXPECT_EQ(flaws_in("final int x; A() { x = 1; } A(int y) {}"), (Flaws{{Kind::unassigned, "x"}}));
    EXPECT_EQ(flaws_in("void f() { { int x = 1; } x++; }"), (Flaws{{Kind::undeclared, "x"}}));
    EXPECT_EQ(flaws_in("void f() { f(1); }"), (Flaws{{Kind::undeclared, "f"}}));
    EXPECT_EQ(flaws_in("int f(int... x) { while (true) { f(1, 2); } }"), Flaws());
}

TEST(Structure, FillerLeavesEveryTokenAlone) {
    const std::string text = "/** 1\n */\nclass A { /* 3\n4\n*/\n\nString s = \"\"\"\n\n// 9\n\"\"\"; }\n// 11";
    EXPECT_THAT(source::parse_structure(text).filler, testing::ElementsAre(1, 2, 4, 6, 11));
}

}  // namespace
}  // namespace fika::reduce
