#include "fika/features/reduce/ranking.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "helpers/files.hpp"

namespace fika::reduce {
namespace {

std::string ranked_from(const std::string& csv, const Context& context = Context()) {
    const test::TempFolder folder(test::Files{{"r.csv", csv}});
    const auto find_file = [](std::string_view name) -> std::optional<std::string> {
        if (!contains(name, "Cart") && !contains(name, "Tax")) return std::nullopt;
        return contains(name, "Cart") ? "Cart" : "Tax";
    };
    std::string text;
    for (const RankedLine& line : read_ranking(folder / "r.csv", find_file, context).lines) {
        text += fmt::format("{}:{}={} ", line.file, line.line, line.score);
    }
    return text;
}

TEST(Ranking, OchiaiIsTheCosineOfFailuresAndRuns) {
    EXPECT_DOUBLE_EQ(ochiai({.failed = 1, .passed = 3}, 1), 0.5);
    EXPECT_DOUBLE_EQ(ochiai({.failed = 2, .passed = 6}, 8), 0.25);
    EXPECT_EQ(ochiai({.failed = 0, .passed = 0}, 0), 0);
}

TEST(Ranking, AFileHasTheScoreOfItsBestLineAndMoreSuchLinesBreakATie) {
    const Ranking ranking =
        rank({{"A", 1, 0.5}, {"A", 1, 0.5}, {"B", 1, 0.5}, {"B", 2, 0.5}, {"C", 1, 0.1}, {"C", 2, 0.9}});
    std::string order;
    for (const RankedFile& file : ranking.files) order += file.file;
    EXPECT_EQ(order, "CBA");
    EXPECT_EQ(ranking.lines.size(), 5);
}

TEST(Ranking, EveryFormOfCsvGivesTheSame) {
    for (const char* csv : {
             "shop/Cart.java,12,0.5\nshop/Tax.java,7,0.75\n",
             "Ranking\n\nscore,rank,File,Line\r\n0.75,1,\"shop/Tax.java\",7\r\n.5,2,shop/Cart.java,12\r\n,,,\r\n",
             "name;suspiciousness_value\nshop$Tax#of(int,int):7;0.75\nshop$Cart#total():12;0.5\n",
             "name,suspiciousness_value\nshop$Tax#of(int,int):7,0.75\nshop$Cart#total():12,0.5\n",
             "Statement,Suspiciousness\nshop.Cart#12,5.0E-1\nshop.Tax#7,0.75\n",
             "Datei;Zeile;Wert\nCart.java;12;0,5\nTax.java;7;0,75\n",
             "Cart.java:12\t0.5\nTax.java:7\t0.75\nTax.java:7\t0.25",
         }) {
        EXPECT_EQ(ranked_from(csv), "Tax:7=0.75 Cart:12=0.5 ") << csv;
    }
}

TEST(Ranking, NoRowIsDroppedInSilence) {
    const Context context;
    EXPECT_EQ(ranked_from("Cart.java,1,1\nGone.java,2,1\n", context), "Cart:1=1 ");
    EXPECT_THAT(context.diagnostics.sorted(),
                testing::ElementsAre(testing::Field(&Diagnostic::code, "unknown-ranked-file")));
    EXPECT_THAT([] { ranked_from("Cart.java,1,1\nTax.java,seven,1\n"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("r.csv:2")));
    EXPECT_THROW(ranked_from("Gone.java,2,1\n"), InputError);
}

}  // namespace
}  // namespace fika::reduce
