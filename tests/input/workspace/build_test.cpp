#include "fika/input/workspace/build.hpp"

#include <chrono>
#include <cstdlib>

#include <gmock/gmock.h>

#include "fika/support/base/error.hpp"
#include "helpers/files.hpp"

// Layouts that tests/e2e/test_builds.py does not make with the real tools, as each run of those takes many seconds.

namespace fika::workspace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string pom(const std::string& name, const std::string& body = {}) {
    return "<project><groupId>org.acme</groupId><artifactId>" + name + "</artifactId><version>1</version>" + body +
           "</project>";
}

std::string modules(const std::string& first, const std::string& second) {
    return "<modules><module>" + first + "</module><module>" + second + "</module></modules>";
}

std::string depends_on(const std::string& group, const std::string& name) {
    return "<dependencies><dependency><groupId>" + group + "</groupId><artifactId>" + name +
           "</artifactId></dependency></dependencies>";
}

std::string surefire_report(const std::string& classpath) {
    return R"(<testsuite><properties><property name="token" value="a > b"/><property value=")" + classpath +
           R"(" name="surefire.test.class.path"/></properties><testcase name="a"/></testsuite>)";
}

/// A checkout in `project/` and a home folder in `home/`.
class Builds : public testing::Test {
protected:
    Builds() {
        ::setenv("HOME", (folder_ / "home").c_str(), 1);
        for (const char* name : {"GRADLE_USER_HOME", "MAVEN_OPTS", "MAVEN_ARGS"}) ::unsetenv(name);
    }

    void write(const test::Files& files) const { test::write_files(folder_ / "project", files); }
    void write_home(const test::Files& files) const { test::write_files(folder_ / "home", files); }
    [[nodiscard]] Path place(const std::string& relative) const { return folder_ / "project" / relative; }
    Build find(const std::string& relative = ".") { return find_build(place(relative), context).value(); }

    [[nodiscard]] std::vector<std::string> names(const std::vector<Path>& paths) const {
        std::vector<std::string> result;
        for (const Path& path : paths) result.push_back(path.lexically_relative(canonical(place("."))));
        return result;
    }

    [[nodiscard]] std::vector<std::string> diagnostic_codes() const {
        std::vector<std::string> codes;
        for (const Diagnostic& diagnostic : context.diagnostics.sorted()) codes.push_back(diagnostic.code);
        return codes;
    }

    std::string error_of_find() {
        try {
            find();
        } catch (const InputError& error) {
            return error.what() + ("; " + error.remedy());
        }
        return "no error";
    }

    Context context;

private:
    test::TempFolder folder_;
};

TEST_F(Builds, AFolderOfClassesIsNoBuildWhateverResourcesItHas) {
    write({{"a/A.class", ""}, {"template/pom.xml", "#set($x = 1) <"}, {"sample/build.gradle", ""}});
    EXPECT_FALSE(find_build(place("."), context));
}

TEST_F(Builds, AnUnbuiltProjectNamesTheCommandThatBuildsIt) {
    write({{"pom.xml", pom("app")}, {"mvnw", ""}});
    EXPECT_THAT(error_of_find(), HasSubstr("./mvnw verify"));
}

TEST_F(Builds, ABrokenPomIsNamedWithItsLine) {
    write({{"pom.xml", "<project>\n<name>\n</project>"}});
    EXPECT_THAT(error_of_find(), HasSubstr("pom.xml:3: it is not well-formed XML"));
}

TEST_F(Builds, TheToolThatBuiltTheProjectCounts) {
    write({{"pom.xml", pom("app")}, {"build.gradle.kts", ""}, {"build/classes/java/main/A.class", ""}});
    EXPECT_EQ(find().tool, BuildTool::gradle);

    write({{"target/classes/A.class", ""}, {"lib/build.gradle", ""}, {"lib/build/classes/java/main/B.class", ""}});
    EXPECT_EQ(find().tool, BuildTool::gradle);
}

TEST_F(Builds, ProjectsSideBySideAreFoundFromTheFolderAbove) {
    write({{"api/pom.xml", pom("api")},
           {"api/target/classes/A.class", ""},
           {"api/target/test-classes/ATest.class", ""},
           {"worker/build.gradle", ""},
           {"worker/build/classes/java/main/B.class", ""}});
    EXPECT_THAT(names(find().classes), ElementsAre("api/target/classes", "worker/build/classes/java/main"));
}

TEST_F(Builds, MavenFoldersAreInheritedAndInterpolated) {
    write({{"pom.xml", pom("top", R"(<modules><module>app/pom.xml</module></modules>
               <properties><out>${basedir}/../out/${project.artifactId}</out><loop>${loop}</loop></properties>
               <build><directory>${out}</directory><sourceDirectory>${loop}</sourceDirectory><plugins><plugin>
                 <artifactId>build-helper-maven-plugin</artifactId><executions>
                   <execution><goals><goal>add-source</goal></goals>
                     <configuration><sources><source>extra</source></sources></configuration></execution>
                   <execution><goals><goal>add-test-source</goal></goals>
                     <configuration><sources><source>it</source></sources></configuration></execution>
               </executions></plugin></plugins></build>)")},
           {"app/pom.xml", pom("app", "<parent><artifactId>top</artifactId></parent>")},
           {"app/src/main/java/A.java", ""},
           {"app/src/main/kotlin/B.kt", ""},
           {"app/src/main/scala/.gitkeep", ""},
           {"app/extra/C.java", ""},
           {"app/it/AIT.java", ""},
           {"out/app/generated-sources/antlr/D.java", ""},
           {"out/app/classes/A.class", ""}});
    const Build build = find();
    EXPECT_THAT(names(build.classes), ElementsAre("out/app/classes"));
    EXPECT_THAT(names(build.sources),
                ElementsAre("app/src/main/java", "app/extra", "app/src/main/kotlin", "out/app/generated-sources"));
    EXPECT_THAT(names(build.modules.at(0).test_sources), ElementsAre("app/it"));
    EXPECT_EQ(build.classpath_command, "") << "a module without dependencies needs no class path";
}

TEST_F(Builds, AnUnbuiltModuleIsReportedUnlessOnlyAProfileBuildsIt) {
    write({{"pom.xml", pom("top", modules("app", "late") + "<profiles><profile>" + modules("extra", "gone") +
                                      "</profile></profiles>")},
           {"app/pom.xml", pom("app")},
           {"app/target/classes/A.class", ""},
           {"late/pom.xml", pom("late")},
           {"late/src/main/java/B.java", ""},
           {"extra/pom.xml", pom("extra")},
           {"extra/src/main/java/C.java", ""}});
    find();
    ASSERT_THAT(diagnostic_codes(), ElementsAre("unbuilt-module"));
    EXPECT_THAT(context.diagnostics.sorted()[0].location, testing::EndsWith("/late"));
}

TEST_F(Builds, AClassPathFromWindowsIsFoundInTheRepositoryOfTheSettings) {
    write_home({{".m2/settings.xml", "<settings><localRepository>${user.home}/store</localRepository></settings>"},
                {"store/org/other/core/1/core-1.jar", ""},
                {"store/org/other/core/1/core-1.pom", "<project><groupId>org.other</groupId></project>"}});
    write({{"pom.xml", pom("top", modules("core", "app"))},
           {"core/pom.xml", pom("core")},
           {"core/target/classes/A.class", ""},
           {"app/pom.xml", pom("app")},
           {"app/target/classes/B.class", ""},
           {"app/lib/a&b.jar", ""},
           {"app/target/surefire-reports/TEST-B.xml",
            surefire_report(R"(D:\ci\app\target\test-classes;D:\ci\app\target\classes;D:\ci\core\target\core-1.jar;)"
                            R"(D:\ci\app\lib\a&amp;b.jar;C:\Users\A B\m2\org\other\core\1\core-1.jar;)"
                            R"(C:\Users\A B\m2\org\acme\core\1\core-1-tests.jar;)")}});
    const Build build = find();
    EXPECT_THAT(names(build.classpath), ElementsAre("app/lib/a&b.jar", "../home/store/org/other/core/1/core-1.jar"));
    EXPECT_EQ(build.classpath_command, "");
}

TEST_F(Builds, TheNewestReportCountsAndWhatTestsPrintDoesNot) {
    write({{"pom.xml", pom("app", depends_on("org.x", "x"))},
           {"target/classes/A.class", ""},
           {"old.jar", ""},
           {"target/surefire-reports/TEST-A.xml", surefire_report(place("old.jar"))},
           {"target/surefire-reports/TEST-B.xml",
            "<testsuite><testcase><system-out><![CDATA[" + surefire_report(place("old.jar"))}});
    last_write_time(place("target/surefire-reports/TEST-A.xml"),
                    last_write_time(place("pom.xml")) - std::chrono::hours(1));
    const Build build = find();
    EXPECT_THAT(build.classpath, IsEmpty());
    EXPECT_THAT(build.classpath_command, HasSubstr("dependency:build-classpath"));
}

TEST_F(Builds, CopiedDependenciesStandInForARecordThatCannotBeFollowed) {
    write({{"pom.xml", pom("top", modules("core", "app"))},
           {"core/pom.xml", pom("core")},
           {"core/target/classes/A.class", ""},
           {"app/pom.xml", pom("app")},
           {"app/target/classes/B.class", ""},
           {"app/target/surefire-reports/TEST-B.xml", surefire_report("/ci/repository/org/x/x/2/x-2.jar")},
           {"app/target/dependency/core-1.jar", ""},
           {"app/target/dependency/core-extras-1.jar", ""},
           {"app/target/dependency/x-2.jar", ""}});
    EXPECT_THAT(names(find().classpath),
                ElementsAre("app/target/dependency/core-extras-1.jar", "app/target/dependency/x-2.jar"));
}

TEST_F(Builds, AnInstalledSiblingIsTheProjectAndARepackagedLibraryIsNot) {
    write_home(
        {{".m2/repository/org/acme/core/1/core-1.jar", ""}, {".m2/repository/org/acme/guava/1/guava-1.jar", ""}});
    write({{"pom.xml", pom("top", modules("core", "guava") + modules("app", "unused"))},
           {"core/pom.xml", pom("core")},
           {"core/src/main/java/A.java", ""},
           {"guava/pom.xml", pom("guava")},
           {"unused/pom.xml", pom("unused")},
           {"unused/target/classes/C.class", ""},
           {"app/pom.xml", pom("app")},
           {"app/target/classes/B.class", ""},
           {"app/target/fika-classpath.txt",
            "/ci/repository/org/acme/core/1/core-1.jar:/ci/repository/org/acme/guava/1/guava-1.jar:/ci/bom.pom"}});
    const Build build = find("app");
    EXPECT_THAT(names(build.classes),
                ElementsAre("app/target/classes", "../home/.m2/repository/org/acme/core/1/core-1.jar"));
    EXPECT_THAT(names(build.classpath), ElementsAre("../home/.m2/repository/org/acme/guava/1/guava-1.jar"));
}

TEST_F(Builds, EachRunOfTestsGivesItsMostExactData) {
    write({{"pom.xml", pom("top", modules("a", "b"))},
           {"target/site/jacoco-aggregate/jacoco.xml", "x"},
           {"a/pom.xml", pom("a")},
           {"a/target/classes/A.class", ""},
           {"a/target/test-classes/ATest.class", ""},
           {"a/target/coverage-reports/jacoco-unit.exec", "x"},
           {"a/target/site/jacoco/jacoco.xml", "x"},
           {"a/target/site/jacoco-it/jacoco.xml", "x"},
           {"a/target/site/jacoco-it/index.html", "x"},
           {"b/pom.xml", pom("b")},
           {"b/target/classes/B.class", ""},
           {"b/target/test-classes/BTest.class", ""},
           {"b/target/jacoco.exec", ""},
           {"b/target/site/jacoco/index.html", "x"},
           {"b/target/site/jacoco/jacoco-resources/report.css", "x"}});
    EXPECT_THAT(names(find().coverage),
                ElementsAre("a/target/coverage-reports/jacoco-unit.exec", "a/target/site/jacoco-it/jacoco.xml",
                            "b/target/site/jacoco", "target/site/jacoco-aggregate/jacoco.xml"));
    EXPECT_THAT(diagnostic_codes(), ElementsAre("empty-coverage"));

    write({{"a/target/jacoco-it.exec", "x"}, {"b/target/jacoco.exec", "x"}});
    EXPECT_THAT(names(find().coverage), ElementsAre("a/target/coverage-reports/jacoco-unit.exec",
                                                    "a/target/jacoco-it.exec", "b/target/jacoco.exec"));
}

TEST_F(Builds, GradleProjectsAreToldByTheirFolders) {
    write({{"settings.gradle", ""},
           {"libs/mixed/src/main/kotlin/B.kt", ""},
           {"libs/mixed/build/classes/java/main/A.class", ""},
           {"libs/mixed/build/classes/kotlin/main/B.class", ""},
           {"libs/mixed/build/classes/kotlin/test/BTest.class", ""},
           {"libs/mixed/build/resources/main/a.txt", ""},
           {"libs/mixed/build/jacoco/test.exec", "x"},
           {"libs/mixed/build/reports/jacoco/test/jacocoTestReport.xml", "x"},
           {"libs/mixed/build/reports/jacoco/jacocoSmokeTestReport/jacocoSmokeTestReport.xml", "x"},
           {"removed/build/classes/java/main/C.class", ""},
           {"buildSrc/build.gradle", ""},
           {"buildSrc/build/classes/groovy/main/D.class", ""},
           {"build-logic/settings.gradle.kts", ""},
           {"build-logic/build.gradle.kts", ""},
           {"build-logic/build/classes/kotlin/main/E.class", ""}});
    const Build build = find();
    EXPECT_EQ(build.modules.at(0).name, "libs:mixed");
    EXPECT_THAT(names(build.classes),
                ElementsAre("libs/mixed/build/classes/java/main", "libs/mixed/build/classes/kotlin/main",
                            "libs/mixed/build/resources/main"));
    EXPECT_THAT(names(build.coverage),
                ElementsAre("libs/mixed/build/jacoco/test.exec",
                            "libs/mixed/build/reports/jacoco/jacocoSmokeTestReport/jacocoSmokeTestReport.xml"));
}

TEST_F(Builds, AGradleRecordFromAnotherMachineGivesTheVersionThatShips) {
    write_home({{".gradle/caches/modules-2/files-2.1/org.x/x/2/ab/x-2.jar", ""}});
    write({{"build.gradle", ""},
           {"build/classes/java/main/A.class", ""},
           {"build/fika-classpath.txt",
            "/ci/caches/modules-2/files-2.1/org.x/x/2/ab/x-2.jar\r\n/ci/caches/modules-2/files-2.1/org.x/x/1/cd/"
            "x-1.jar"}});
    const Build build = find();
    EXPECT_THAT(names(build.classpath), ElementsAre("../home/.gradle/caches/modules-2/files-2.1/org.x/x/2/ab/x-2.jar"));
    EXPECT_EQ(build.classpath_command, "");
}

}  // namespace
}  // namespace fika::workspace
