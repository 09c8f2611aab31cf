#include "fika/evidence/excerpts/proportion.hpp"

#include <gmock/gmock.h>

#include "analysis.hpp"

namespace fika::excerpts {
namespace {

/// Twelve paths to one call, each with a little over 1,000 bytes of source.
Records twelve_paths_within(std::size_t bytes) {
    std::string source = "import lib.Lib; import lib.*; import static lib.Lib.b;\npublic class Wide {\n";
    for (int at = 10; at < 22; ++at) source += "public void entry" + std::to_string(at) + "() { help(); }\n";
    source += "private void help() { Lib.a(); /*" + std::string(1000, ' ') + "*/ }\n}";
    const Analysis analysis(compiled({{"Wide.java", source}}),
                            {.from_report = [&](const program::Class&) { return source; }});
    Records records = analysis.records;
    keep_in_proportion(records, Workers(1), bytes);
    return records;
}

std::vector<std::string> imports_of_first(const Records& records) {
    std::vector<std::string> lines;
    for (const ImportId id : records.imports_of(records.items.at(0))) lines.push_back(records.imports[id]);
    return lines;
}

TEST(Proportion, TenPathsThatFitKeepAllImports) {
    const Records records = twelve_paths_within(usual_text_bytes);
    EXPECT_EQ(records.size(), 10);
    EXPECT_EQ(records.left_out(), 2);
    EXPECT_EQ(imports_of_first(records).size(), 3);
}

TEST(Proportion, ElseAsManyAsFitKeepTheImportsThatTheyMayNeed) {
    const Records records = twelve_paths_within(3500);
    EXPECT_EQ(records.size(), 3);
    EXPECT_EQ(records.left_out(), 9);
    EXPECT_THAT(imports_of_first(records), testing::ElementsAre("import lib.*;", "import lib.Lib;"));
}

TEST(Proportion, EveryCallKeepsItsSimplestPath) { EXPECT_EQ(twelve_paths_within(1).size(), 1); }

}  // namespace
}  // namespace fika::excerpts
