#include "fika/input/workspace/classpath.hpp"

#include <gmock/gmock.h>

#include "fika/input/workspace/package_map.hpp"
#include "fika/support/base/error.hpp"
#include "helpers/files.hpp"

namespace fika::workspace {
namespace {

using testing::ElementsAre;

TEST(Classpath, AWildcardGivesTheJarsOfOneFolderInOrder) {
    const test::TempFolder folder({{"lib/b.JAR", ""}, {"lib/a.jar", ""}, {"lib/a.pom", ""}, {"lib/more/c.jar", ""}});
    const Context context;
    EXPECT_THAT(expand_classpath("first.jar::" + (folder / "lib/*").native() + ":none/*:", context),
                ElementsAre("first.jar", folder / "lib/a.jar", folder / "lib/b.JAR"));
    ASSERT_EQ(context.diagnostics.sorted().size(), 1U);
    EXPECT_EQ(context.diagnostics.sorted()[0].location, "none/*");
}

TEST(Classpath, AFileMeansTheSameHoweverItIsSaved) {
    for (const char* text : {"a.jar:my libs/b.jar", "a.jar;my libs\\b.jar;", "-cp \"a.jar:my libs/b.jar\"\n",
                             "\xEF\xBB\xBF# jars\r\n\r\n  a.jar  # first\r\n\"my libs/b.jar\"\r\n"}) {
        const test::TempFolder folder({{"list", text}, {"a.jar", ""}, {"my libs/b.jar", ""}});
        EXPECT_THAT(expand_classpath('@' + (folder / "list").native(), Context()),
                    ElementsAre(folder / "a.jar", folder / "my libs/b.jar"))
            << text;
    }
}

TEST(Classpath, AnEmptyFileIsReported) {
    const test::TempFolder folder(test::Files{{"list", "\n"}});
    const Context context;
    EXPECT_THAT(expand_classpath('@' + (folder / "list").native(), context), testing::IsEmpty());
    EXPECT_EQ(context.diagnostics.sorted().at(0).code, "empty-classpath");
}

PackageMap map_of(const std::string& text) {
    const test::TempFolder folder(test::Files{{"map.json", text}});
    return PackageMap::read(folder / "map.json", {});
}

TEST(PackageMap, AKeyIsOnePackage) {
    const PackageMap map = map_of(R"({"a.b": ["g:z:jar:linux:1", "g:y:jar:2"], "a.c": [], "a.b": ["g:x:3"]})");
    EXPECT_THAT(map.candidates("a/b/C$D"), ElementsAre("g:x:3", "g:y:2", "g:z:1:linux"));
    EXPECT_TRUE(map.holds("a/c/C"));
    EXPECT_FALSE(map.holds("a/b/below/C"));
    EXPECT_FALSE(map.holds("a/C"));
}

TEST(PackageMap, AnythingElseIsRefused) {
    for (const char* text : {"", "[]", "3", R"({"a": ["g:a"]})", R"({"a": [1]})", R"({"a": {"b": ["g:a:jar:1"]}})",
                             R"({"a": [["g:a:jar:1"]]})", R"({"a": ["g:a:jar:1"])", R"({"a": null})"}) {
        EXPECT_THROW(map_of(text), InputError) << text;
    }
}

}  // namespace
}  // namespace fika::workspace
