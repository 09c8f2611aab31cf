#include "fika/input/archive/jdk.hpp"

#include <gmock/gmock.h>

#include "fika/support/base/strings.hpp"
#include "fuzz/jdk_image.hpp"
#include "helpers/errors.hpp"
#include "helpers/files.hpp"
#include "helpers/property.hpp"
#include "helpers/seeds.hpp"
#include "helpers/tools.hpp"

namespace fika::archive {
namespace {

using testing::HasSubstr;

class InstalledJdk : public testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Releases, InstalledJdk, testing::Values(11, 21, 25), testing::PrintToStringParamName());

TEST_P(InstalledJdk, HasTheClassesAndPackagesThatJimageLists) {
    const std::string name = "jdk" + std::to_string(GetParam());
    FIKA_NEED_TOOL(name);
    const Limits limits;
    Opener opener(limits);
    const Jdk jdk = open_jdk(test::tool(name), opener);
    EXPECT_EQ(jdk.release, GetParam());

    const std::string listing = test::run({jdk.home / "bin/jimage", "list", jdk.home / "lib/modules"});
    std::string module;
    std::size_t classes = 0;
    for (std::string_view line : split(listing, '\n')) {
        line = trim(line);
        if (line.starts_with("Module: ")) module = after_last(line, ' ');
        if (!line.ends_with(".class") || line == "module-info.class") continue;
        const auto resource = jdk.image->find_class(before_last(line, '.'));
        ASSERT_TRUE(resource) << line;
        ASSERT_EQ(jdk.image->name_of(*resource), ('/' + module + '/').append(line));
        ASSERT_TRUE(jdk.image->has_package(before_last(line, '/'))) << line;
        ++classes;
    }
    EXPECT_GT(classes, 20'000U);
    EXPECT_FALSE(jdk.image->find_class("java/lang/Absent"));
    // Libraries own these, although the JDK has packages below most of them.
    for (const char* package : {"javax/annotation", "javax/transaction", "javax/servlet", "com/sun", "org", ""}) {
        EXPECT_FALSE(jdk.image->has_package(package)) << package;
    }
}

TEST(Jdk, Java8HasJarsInstead) {
    FIKA_NEED_TOOL("jdk8");
    const Limits limits;
    Opener opener(limits);
    const Jdk jdk = open_jdk(test::tool("jdk8"), opener);
    EXPECT_EQ(jdk.release, 8U);
    EXPECT_NE(jdk.jars.at(0).container->find("java/lang/Object.class"), nullptr);
}

TEST(Jdk, SaysWhyAFolderIsNone) {
    const test::TempFolder folder(test::Files{{"bad/lib/modules", "not an image"}});
    const Limits limits;
    Opener opener(limits);
    EXPECT_THAT(test::error_of([&] { open_jdk(folder.path(), opener); }), HasSubstr("neither lib/modules nor rt.jar"));
    EXPECT_THAT(test::error_of([&] { open_jdk(folder / "bad", opener); }), HasSubstr("modules: it is not a JDK image"));
}

TEST(JdkImage, ReadsWhatJimageExtracts) {
    const test::TempFolder extracted;
    const Path seeds = test::seeds("jdk_image");
    test::run({"jimage", "extract", "--dir", extracted.path(), seeds / "compress-0"});
    const auto read = [&](const char* file) {
        const JdkImage image(map_file(seeds / file));
        return std::string(image.read(image.find_class("java/util/Map$Entry").value(), Limits().class_size).view());
    };
    const std::string expected = test::contents_of(extracted / "java.base/java/util/Map$Entry.class");
    EXPECT_EQ(read("compress-0"), expected);
    EXPECT_EQ(read("compress-2"), expected);
    EXPECT_THAT(test::error_of<FormatError>([&] { read("compress-1"); }), HasSubstr("--compress=1"));
}

TEST(JdkImage, DamageGivesAnErrorAndNothingWorse) {
    const std::vector<std::string> seeds = test::seed_contents("jdk_image");
    EXPECT_TRUE(test::holds(3000, [&] {
        const auto read = [&] { fuzz::read_whole_image(Buffer::copy_of(test::damaged(seeds))); };
        test::error_of<LimitError>([&] { test::error_of<FormatError>(read); });
    }));
}

}  // namespace
}  // namespace fika::archive
