#include "fika/model/sourcemap/source_index.hpp"

#include <gmock/gmock.h>

#include "fika/model/sourcemap/class_names.hpp"
#include "helpers/java.hpp"

namespace fika::source {
namespace {

std::string config_of(const std::string& module) {
    return "package app;\nclass Config { class Inner {} String name() { return \"" + module + "\"; } }\n";
}

/// Two modules, one inside the other, each with an `app.Config` of the same members and lines.
struct Namesakes : testing::Test {
    Namesakes() {
        program::ProgramInputs inputs;
        for (const std::string name : {"outer", "outer/inner"}) {
            test::write_files(folder / name, {{"src/app/Config.java", config_of(name)}});
            const Path classes = test::compile({{"app/Config.java", config_of(name)}}) / "classes";
            inputs.modules.push_back({name, folder / name, {{opener.open(classes), {}}}});
        }
        build.emplace(inputs, context);
    }

    std::string source_of(std::size_t module, std::vector<Path> paths) {
        const SourceIndex index({std::move(paths)}, opener, context);
        return index.find(*build, *build->namesakes("app/Config$Inner")[module]).value_or(SourceFile{}).text;
    }

    test::TempFolder folder;
    Context context;
    archive::Opener opener{context.limits};
    std::optional<program::Program> build;
};

TEST_F(Namesakes, EachHasTheSourceOfItsOwnModule) {
    EXPECT_EQ(source_of(0, {folder.path()}), config_of("outer"));
    EXPECT_EQ(source_of(1, {folder.path()}), config_of("outer/inner"));
}

TEST_F(Namesakes, AMissingSourceIsNotTakenFromTheOtherModule) {
    EXPECT_EQ(source_of(0, {folder / "outer/inner/src"}), "");
    EXPECT_EQ(source_of(1, {folder / "outer/src"}), "");
}

TEST_F(Namesakes, EachIsNestedInItsOwnModulesClass) {
    EXPECT_EQ(outer_class(*build, *build->namesakes("app/Config$Inner")[1]), build->namesakes("app/Config")[1]);
}

}  // namespace
}  // namespace fika::source
