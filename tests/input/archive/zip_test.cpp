#include "fuzz/zip.hpp"

#include <gmock/gmock.h>

#include "helpers/errors.hpp"
#include "helpers/files.hpp"
#include "helpers/property.hpp"
#include "helpers/seeds.hpp"

namespace fika::archive {
namespace {

using test::Files;
using testing::HasSubstr;

const std::string launch_script = "#!/bin/sh\nexec java -jar \"$0\"\n";

Files sample_files() { return {{"a/Größe.class", std::string(5000, 'x')}, {"a/b/empty", ""}, {"top.txt", "text"}}; }

/// The file `../out` that a shell command makes when run in a folder that holds `files`.
std::string packed(const Files& files, const std::string& command = "zip -qr ../out.zip . && mv ../out.zip ../out") {
    const test::TempFolder folder;
    test::write_files(folder / "in", files);
    test::run({"env", "LC_ALL=C.UTF-8", "sh", "-c", command}, folder / "in");
    return test::contents_of(folder / "out");
}

Files unpacked(std::string_view zip, const Limits& limits = {}) {
    const SharedContainer container = Opener(limits).open_zip(Buffer::copy_of(zip), "test.jar");
    Files files;
    for (const Entry& entry : container->entries()) {
        files.emplace(entry.name, container->read(entry, limits.class_size).view());
    }
    return files;
}

TEST(Zip, ReadsWhatZipAndJarWriteWithOrWithoutAScriptInFront) {
    for (const char* command : {
             "jar cMf ../out .",
             "jar c0Mf ../out .",
             "zip -qr9 ../best.zip . && mv ../best.zip ../out",
             "zip -qr - . | cat > ../out",  // No sizes in the local headers.
             "zip -qr -fz ../64.zip . && mv ../64.zip ../out",
             "echo 'PKG 1.0' | zip -qrz ../comment.zip . && mv ../comment.zip ../out",
             "zip -qr ../a.zip . && echo exit | cat - ../a.zip > ../b.zip && zip -qA ../b.zip && mv ../b.zip ../out",
         }) {
        const std::string zip = packed(sample_files(), command);
        EXPECT_EQ(unpacked(zip), sample_files()) << command;
        EXPECT_EQ(unpacked(launch_script + zip), sample_files()) << command;
    }
}

TEST(Zip, ReadsTheLastOfJoinedArchivesAsJavaDoes) {
    EXPECT_EQ(unpacked(packed({{"first", "1"}}) + packed(sample_files())), sample_files());
}

TEST(Zip, AnyFilesComeBackAsTheyWerePacked) {
    EXPECT_TRUE(test::holds(30, [](const std::vector<std::string>& contents) {
        Files files{{"first", "PK\5\6"}};
        for (const std::string& content : contents) files["f/" + std::to_string(files.size())] = content + content;
        RC_ASSERT(unpacked(packed(files)) == files);
    }));
}

TEST(Zip, ACutOffArchiveIsNeverMistakenForAJarInsideIt) {
    const std::string boot = test::contents_of(test::seeds("zip") / "boot.jar");
    for (const std::string& whole : {boot, launch_script + boot}) {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            ASSERT_THROW(unpacked(whole.substr(0, size)), InputError) << size << " of " << whole.size();
        }
    }
}

TEST(Zip, SaysWhatIsWrong) {
    const auto error = [](const std::string& zip) { return test::error_of<std::exception>([&] { unpacked(zip); }); };
    const auto with = [](const std::string& options) {
        return packed(sample_files(), "zip -qr " + options + " ../out.zip . && mv ../out.zip ../out");
    };
    EXPECT_EQ(error(""), "test.jar: the file is empty");
    EXPECT_EQ(error("<html>404, and some more text</html>"), "test.jar: it is not a jar or zip archive");
    EXPECT_THAT(error(with("").substr(0, 100)), HasSubstr("cut off"));
    EXPECT_EQ(error(with("-P secret")), "it is encrypted");
    EXPECT_THAT(error(with("-Z bzip2")), HasSubstr("compression method 12"));
    std::string changed = with("-0");
    changed[changed.find("xxxx")] = 'y';
    EXPECT_EQ(error(changed), "its checksum is wrong");
}

TEST(Zip, RefusesWhatIsPastALimit) {
    const std::string zip = packed(sample_files());
    for (const std::string limit : {"archive-entries=2", "class-size=4999", "inflated-size=4999"}) {
        Limits limits;
        limits.set(limit);
        EXPECT_THAT(test::error_of<LimitError>([&] { unpacked(zip, limits); }),
                    HasSubstr("--limit " + limit.substr(0, limit.find('='))));
    }
    const std::string bomb = packed({{"Bomb.class", std::string(17 * Limits::mebibyte, '\0')}});
    EXPECT_THAT(test::error_of<LimitError>([&] { unpacked(bomb); }), HasSubstr("--limit expansion="));
}

TEST(Zip, OpensNestedArchivesUpToTheLimit) {
    Limits limits;
    limits.set("archive-nesting=2");
    Opener opener(limits);
    const std::string ear = packed({{"b.war", packed({{"c.jar", packed(sample_files())}})}});
    const SharedContainer outer = opener.open_zip(Buffer::copy_of(ear), "a.ear");
    const SharedContainer inner = opener.open_nested(*outer, outer->entries()[0]);
    EXPECT_THAT(test::error_of<LimitError>([&] { opener.open_nested(*inner, inner->entries()[0]); }),
                HasSubstr("a.ear!/b.war!/c.jar: 3 levels of archives"));
}

TEST(Zip, DamageGivesAnErrorAndNothingWorse) {
    const std::vector<std::string> seeds = test::seed_contents("zip");
    for (const std::string& seed : seeds) fuzz::read_whole_zip(Buffer::copy_of(seed));
    EXPECT_TRUE(test::holds(3000, [&] {
        test::error_of<InputError>([&] { fuzz::read_whole_zip(Buffer::copy_of(test::damaged(seeds))); });
    }));
}

/// Each class with the contents of the entry that defines it.
Files classes_of(const std::string& manifest, unsigned release) {
    const test::TempFolder folder({{"META-INF/MANIFEST.MF", manifest},
                                   {"A.class", "base"},
                                   {"META-INF/versions/8/A.class", "8"},
                                   {"META-INF/versions/9/A.class", "9"},
                                   {"META-INF/versions/11/A.class", "11"},
                                   {"META-INF/versions/21/p/B.class", "21"},
                                   {"META-INF/versions/9/module-info.class", ""},
                                   {"module-info.class", ""},
                                   {"__MACOSX/._A.class", ""}});
    const Limits limits;
    const ClassRoot root{Opener(limits).open(folder.path()), {}};
    Files classes;
    for (const ClassEntry& one : list_classes(root, release, limits)) {
        classes[std::string(one.name)] += root.container->read(*one.entry, limits.class_size).view();
    }
    return classes;
}

TEST(ClassRoot, AMultiReleaseJarGivesTheNewestVersionThatFits) {
    const std::string manifest = "Manifest-Version: 1.0\r\nmulti-release: TR\r\n UE\r\n";
    EXPECT_EQ(classes_of(manifest, 8), (Files{{"A", "base"}}));
    EXPECT_EQ(classes_of(manifest, 10), (Files{{"A", "9"}}));
    EXPECT_EQ(classes_of(manifest, 25), (Files{{"A", "11"}, {"p/B", "21"}}));
}

TEST(ClassRoot, VersionsCountOnlyWithTheFlagInTheMainSection) {
    EXPECT_EQ(classes_of("Manifest-Version: 1.0\n\nName: p/\nMulti-Release: true\n", 25), (Files{{"A", "base"}}));
}

}  // namespace
}  // namespace fika::archive
