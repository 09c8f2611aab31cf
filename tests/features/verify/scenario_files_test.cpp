#include "fika/features/verify/scenario_files.hpp"

#include <gmock/gmock.h>

#include "fika/support/base/error.hpp"
#include "helpers/files.hpp"

namespace fika::verify {
namespace {

using testing::ElementsAre;

TEST(ScenarioFiles, AFileThatTwoFoldersHoldAlikeCountsOnceAndAClashIsReported) {
    const test::TempFolder root({{"one/p/Same.java", "class Same {}"},
                                 {"two/p/Same.java", "class Same {}"},
                                 {"one/p/Clash.java", "class Clash { int one; }"},
                                 {"two/p/Clash.java", "class Clash { int two; }"},
                                 {"two/p/package-info.java", "package p;"},
                                 {"two/notes.txt", ""}});
    const Context context;
    std::vector<Path> found;
    for (const ScenarioFile& file : read_scenarios(std::vector<std::string>{root / "one", root / "two"}, context))
        found.push_back(file.folder.filename() / file.source.path);
    EXPECT_THAT(found, ElementsAre("one/p/Clash.java", "two/p/Clash.java", "one/p/Same.java"));
    EXPECT_THAT(context.diagnostics.sorted(), ElementsAre(testing::Field(&Diagnostic::code, "scenario-clash")));
}

TEST(ScenarioFiles, AFolderWithoutScenariosIsAnError) {
    const test::TempFolder root(test::Files{{"notes.txt", ""}});
    const Context context;
    for (const Path& folder : {root.path(), root / "notes.txt", root / "absent"})
        EXPECT_THROW(read_scenarios(std::vector<std::string>{folder}, context), InputError) << folder;
}

}  // namespace
}  // namespace fika::verify
