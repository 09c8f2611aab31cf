#include "fika/input/workspace/build.hpp"

#include <chrono>
#include <cstdlib>

#include <gmock/gmock.h>

#include "fika/input/workspace/compiled_sources.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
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

/// Each is `group:name:version[:scope[:type]]`, where any part may be empty.
std::string dependencies(std::initializer_list<std::string_view> all) {
    constexpr const char* tags[] = {"groupId", "artifactId", "version", "scope", "type"};
    std::string xml = "<dependencies>";
    for (const std::string_view each : all) {
        xml += "<dependency>";
        const char* const* tag = tags;
        for (const std::string_view part : split(each, ':')) {
            if (!part.empty()) xml.append("<").append(*tag).append(">").append(part).append("</").append(*tag) += '>';
            ++tag;
        }
        xml += "</dependency>";
    }
    return xml + "</dependencies>";
}

std::string managed(std::initializer_list<std::string_view> all) {
    return "<dependencyManagement>" + dependencies(all) + "</dependencyManagement>";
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
    /// Puts `org.x:NAME:VERSION` into the local repository, and returns its place on the machine that ran the tests.
    std::string install(const std::string& name, const std::string& version) const {
        const std::string jar = "/repository/org/x/" + name + '/' + version + '/' + name + '-' + version + ".jar";
        write_home({{".m2" + jar, ""}});
        return "/ci" + jar;
    }
    void age(const std::string& relative, int hours) const {
        last_write_time(place(relative), last_write_time(place(relative)) - std::chrono::hours(hours));
    }
    [[nodiscard]] Path place(const std::string& relative) const { return folder_ / "project" / relative; }
    Build find(const std::string& relative = ".") { return find_build(place(relative), context).value(); }

    [[nodiscard]] std::vector<std::string> names(const std::vector<Path>& paths) const {
        std::vector<std::string> result;
        for (const Path& path : paths) result.push_back(path.lexically_relative(canonical(place("."))));
        return result;
    }

    [[nodiscard]] std::vector<std::string> classes(const Build& build) const {
        std::vector<Path> all;
        for (const Module& module : build.modules) all.insert(all.end(), module.classes.begin(), module.classes.end());
        return names(all);
    }

    /// What the modules' class paths hold, but for the classes of other modules.
    [[nodiscard]] std::vector<std::string> libraries(const Build& build) const {
        std::vector<Path> all;
        for (const Module& module : build.modules) {
            for (const Dependency& dependency : module.class_path) all.push_back(dependency.path);
        }
        for (const Module& module : build.modules) {
            for (const Path& path : module.classes) std::erase(all, path);
            for (const Path& path : module.test_classes) std::erase(all, path);
        }
        return names(all);
    }

    /// Like `core/target/classes compile`, with only the file name of a jar.
    [[nodiscard]] std::vector<std::string> scopes(const Module& module) const {
        std::vector<std::string> result;
        for (const auto& [path, scope] : module.class_path) {
            result.push_back((path.extension() == ".jar" ? path.filename().native() : names({path}).front()) + ' ' +
                             std::string(name_of(scope)));
        }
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
    EXPECT_THAT(classes(find()), ElementsAre("api/target/classes", "worker/build/classes/java/main"));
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
    EXPECT_THAT(classes(build), ElementsAre("out/app/classes"));
    EXPECT_THAT(names(sources_of({build})),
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
    EXPECT_THAT(libraries(build), ElementsAre("app/lib/a&b.jar", "../home/store/org/other/core/1/core-1.jar"));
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
    EXPECT_THAT(libraries(build), IsEmpty());
    EXPECT_THAT(build.classpath_command, HasSubstr("mvn validate -Dmaven.ext.class.path="));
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
    EXPECT_THAT(libraries(find()),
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
    EXPECT_THAT(classes(build), ElementsAre("app/target/classes", "../home/.m2/repository/org/acme/core/1/core-1.jar"));
    EXPECT_THAT(libraries(build), ElementsAre("../home/.m2/repository/org/acme/guava/1/guava-1.jar"));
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
    EXPECT_THAT(names(coverage_of({find()})),
                ElementsAre("a/target/coverage-reports/jacoco-unit.exec", "a/target/site/jacoco-it/jacoco.xml",
                            "b/target/site/jacoco", "target/site/jacoco-aggregate/jacoco.xml"));
    EXPECT_THAT(diagnostic_codes(), ElementsAre("empty-coverage"));

    write({{"a/target/jacoco-it.exec", "x"}, {"b/target/jacoco.exec", "x"}});
    EXPECT_THAT(names(coverage_of({find()})), ElementsAre("a/target/coverage-reports/jacoco-unit.exec",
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
    EXPECT_THAT(classes(build), ElementsAre("libs/mixed/build/classes/java/main",
                                            "libs/mixed/build/classes/kotlin/main", "libs/mixed/build/resources/main"));
    EXPECT_THAT(names(coverage_of({build})),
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
    EXPECT_THAT(libraries(build), ElementsAre("../home/.gradle/caches/modules-2/files-2.1/org.x/x/2/ab/x-2.jar"));
    EXPECT_EQ(build.classpath_command, "");
}

TEST_F(Builds, APomGivesTheScopesOfDirectDependenciesAlone) {
    write({{"pom.xml", pom("top", modules("core", "app") + managed({"org.x:mock:1:test"}))},
           {"core/pom.xml", pom("core")},
           {"core/target/classes/A.class", ""},
           {"core/target/test-classes/Samples.class", ""},
           {"app/pom.xml",
            pom("app", "<parent><artifactId>top</artifactId></parent>" +
                           dependencies({"org.acme:core:1", "org.acme:core:1:test:test-jar", "org.x:a:1",
                                         "org.x:driver:1:runtime", "org.x:api:1:provided", "org.x:mock"}))},
           {"app/target/classes/B.class", ""},
           {"app/target/surefire-reports/TEST-B.xml",
            surefire_report("/ci/app/target/classes:/ci/core/target/classes:/ci/core/target/test-classes:" +
                            install("a", "1") + ':' + install("driver", "1") + ':' + install("api", "1") + ':' +
                            install("mock", "1") + ':' + install("below", "1"))}});
    const Module app = find().modules.at(1);
    EXPECT_THAT(scopes(app),
                ElementsAre("core/target/classes compile", "core/target/test-classes test", "a-1.jar compile",
                            "driver-1.jar runtime", "api-1.jar provided", "mock-1.jar test", "below-1.jar unknown"));
    EXPECT_TRUE(app.knows_class_path);
}

TEST_F(Builds, AModuleWithoutARecordGetsItsOwnVersionsAndNoOthers) {
    install("text", "2");
    write({{"pom.xml", pom("top", modules("old", "new") + modules("war", "bom"))},
           {"old/pom.xml", pom("old", dependencies({"org.x:text:1"}))},
           {"old/target/classes/A.class", ""},
           {"old/target/surefire-reports/TEST-A.xml", surefire_report(install("text", "1") + ':' + install("io", "1"))},
           {"new/pom.xml",
            pom("new", managed({"org.acme:bom:1:import:pom"}) + dependencies({"org.x:text", "org.x:io:2"}))},
           {"new/target/classes/A.class", ""},
           {"bom/pom.xml", pom("bom", managed({"org.x:text:2"}))},
           {"war/pom.xml", pom("war", dependencies({"org.acme:new:1", "org.x:io:1:runtime"}))}});
    const Build build = find();
    ASSERT_EQ(build.modules.size(), 3);
    EXPECT_THAT(scopes(build.modules[1]), ElementsAre("text-2.jar compile"));
    EXPECT_FALSE(build.modules[1].knows_class_path);
    EXPECT_THAT(scopes(build.modules[2]), ElementsAre("new/target/classes compile", "io-1.jar runtime"));
    EXPECT_FALSE(build.modules[2].knows_class_path);
}

TEST_F(Builds, AScopeThatAMissingBomOrAProfileMayChangeIsUnknown) {
    write({{"pom.xml", pom("app", managed({"org.x:gone:1:import:pom"}) +
                                      dependencies({"org.x:a:1", "org.x:h2:1:test", "org.x:db:1:${db.scope}"}) +
                                      "<properties><db.scope>test</db.scope></properties><profiles><profile>"
                                      "<properties><db.scope>runtime</db.scope></properties>" +
                                      dependencies({"org.x:h2:1"}) + "</profile></profiles>")},
           {"target/classes/A.class", ""},
           {"target/fika-classpath.txt", install("a", "1") + ':' + install("h2", "1") + ':' + install("db", "1")}});
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("a-1.jar unknown", "h2-1.jar unknown", "db-1.jar unknown"));
}

TEST_F(Builds, ARecordThatIsOlderThanItsPomGivesWayToIt) {
    install("text", "2");
    install("log", "1");
    write({{"pom.xml", pom("app", dependencies({"org.x:text:2", "org.x:log:1:runtime"}))},
           {"target/classes/A.class", ""},
           {"target/surefire-reports/TEST-A.xml", surefire_report(install("text", "1"))}});
    age("target/surefire-reports/TEST-A.xml", 1);
    const Module stale = find().modules.at(0);
    EXPECT_THAT(scopes(stale), ElementsAre("text-2.jar compile", "log-1.jar runtime"));
    EXPECT_FALSE(stale.knows_class_path);

    age("pom.xml", 2);
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("text-1.jar compile", "log-1.jar runtime"))
        << "the command line can set a version";
}

TEST_F(Builds, ADescriptionCountsUntilTestsRunWithoutItAfterAnEdit) {
    write({{"pom.xml", pom("app")},
           {"target/classes/Old.class", ""},
           {"elsewhere/classes/A.class", ""},
           {"target/fika-classpath.txt",
            "# output: elsewhere\n# classes: elsewhere/classes\n# encoding: Big5\n# build-file: " +
                std::to_string(static_cast<std::int32_t>(checksum(pom("app")))) + " pom.xml\n# classpath: runtime\n" +
                install("a", "1") + '\n'},
           {"target/surefire-reports/TEST-A.xml", surefire_report(install("b", "1"))}});
    age("target/fika-classpath.txt", 1);
    age("pom.xml", 2);
    const Module described = find().modules.at(0);
    EXPECT_THAT(names(described.classes), ElementsAre("elsewhere/classes"));
    EXPECT_THAT(scopes(described), ElementsAre("a-1.jar runtime"));
    EXPECT_EQ(described.encoding, "Big5");

    age("pom.xml", -2);
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("a-1.jar runtime")) << "a touch is no edit";
    write({{"pom.xml", pom("app") + "<!-- Edited. -->"}});
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("b-1.jar unknown"));
}

TEST_F(Builds, AnEarlierReleaseOfASiblingIsALibrary) {
    write_home({{".m2/repository/org/acme/core/0.9/core-0.9.jar", ""}});
    write({{"pom.xml", pom("top", modules("core", "app"))},
           {"core/pom.xml", pom("core")},
           {"core/target/classes/A.class", ""},
           {"app/pom.xml", pom("app", dependencies({"org.acme:core:0.9"}))},
           {"app/target/classes/B.class", ""},
           {"app/target/fika-classpath.txt", "/ci/repository/org/acme/core/0.9/core-0.9.jar"}});
    EXPECT_THAT(scopes(find().modules.at(1)), ElementsAre("core-0.9.jar compile"));
}

TEST_F(Builds, AParentIsFoundInTheRepositoryThatTheProjectsSettingsName) {
    write({{".mvn/maven.config", "-s\nci.xml\n"},
           {"ci.xml", "<settings><localRepository>${env.HOME}/store</localRepository></settings>"},
           {"pom.xml", pom("app",
                           "<parent><groupId>org.acme</groupId><artifactId>base</artifactId><version>1</version>"
                           "</parent>")},
           {"bin/A.class", ""}});
    write_home({{"store/org/acme/base/1/base-1.pom",
                 pom("base",
                     "<properties><project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding>"
                     "</properties><build><outputDirectory>bin</outputDirectory></build>")}});
    const Build build = find();
    EXPECT_THAT(classes(build), ElementsAre("bin"));
    EXPECT_EQ(build.modules.at(0).encoding, "ISO-8859-1");
}

TEST_F(Builds, TheProfileThatMovedTheClassesIsToldByThem) {
    write({{"pom.xml", pom("app",
                           "<profiles><profile><build><directory>ide</directory></build></profile>"
                           "<profile><build><directory>ci</directory></build></profile></profiles>")},
           {"ci/classes/A.class", ""},
           {"ci/jacoco.exec", "x"}});
    const Module app = find().modules.at(0);
    EXPECT_THAT(names(app.classes), ElementsAre("ci/classes"));
    EXPECT_THAT(names(app.coverage), ElementsAre("ci/jacoco.exec"));
}

TEST_F(Builds, OnlyMaven4DiscoversSubprojects) {
    const auto child = [](const std::string& name, const std::string& body) {
        return "<project><parent/><artifactId>" + name + "</artifactId>" + body + "</project>";
    };
    write({{"pom.xml", pom("top", "<modelVersion>4.1.0</modelVersion><packaging>pom</packaging>")},
           {"app/pom.xml", child("app", dependencies({"org.acme:core"}))},
           {"app/target/classes/B.class", ""},
           {"core/pom.xml", child("core", "")},
           {"core/target/classes/A.class", ""}});
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("core/target/classes compile"));

    write({{"pom.xml", pom("top", "<modelVersion>4.0.0</modelVersion><packaging>pom</packaging>")}});
    EXPECT_THAT(error_of_find(), HasSubstr("no compiled classes"));
}

TEST_F(Builds, ModulesOfOneRunHaveDistinctNamesAndFolders) {
    write({{"a/pom.xml", pom("app")},
           {"a/target/classes/A.class", ""},
           {"b/pom.xml", pom("app")},
           {"b/target/classes/A.class", ""}});
    std::vector<Build> builds;
    add_build(builds, find());
    add_build(builds, find("b"));
    EXPECT_THAT(builds[0].modules,
                ElementsAre(testing::Field(&Module::name, "app"), testing::Field(&Module::name, "../b:app")));
    EXPECT_THAT(builds[1].modules, IsEmpty());
}

TEST_F(Builds, GradlesClassPathsGiveTheScopes) {
    const auto cached = [&](const std::string& name, const std::string& version) {
        const std::string jar =
            "/caches/modules-2/files-2.1/org.x/" + name + '/' + version + "/ab/" + name + '-' + version + ".jar";
        write_home({{".gradle" + jar, ""}});
        return "/ci" + jar + '\n';
    };
    write(
        {{"settings.gradle", ""},
         {"build/fika-classpath.txt", "# module: ../app\n"},
         {"../app/build/classes/java/main/B.class", ""},
         {"../app/build/fika-classpath.txt",
          "# name: app\n# classpath: runtime\n../included/build/libs/core.jar\n" + cached("a", "2") +
              cached("driver", "1") + "# classpath: compile\n../included/build/classes/java/main\n" + cached("a", "1") +
              cached("api", "1") + "# classpath: test\n../included/build/libs/core-test-fixtures.jar\n" +
              cached("a", "3") + cached("driver", "1")},
         {"../included/build.gradle", ""},
         {"../included/src/testFixtures/java/Samples.java", ""},
         {"../included/build/classes/java/main/A.class", ""},
         {"../included/build/classes/java/test/ATest.class", ""},
         {"../included/build/classes/java/testFixtures/Samples.class", ""}});
    const Build build = find();
    ASSERT_EQ(build.modules.size(), 2);
    EXPECT_THAT(scopes(build.modules[0]),
                ElementsAre("../included/build/classes/java/main compile", "a-2.jar compile", "driver-1.jar runtime",
                            "api-1.jar provided", "../included/build/classes/java/testFixtures test", "a-3.jar test"));
    EXPECT_THAT(names(build.modules[0].test_class_path),
                ElementsAre(testing::EndsWith("testFixtures"), testing::EndsWith("a-3.jar"),
                            testing::EndsWith("driver-1.jar")));
}

TEST_F(Builds, ADescriptionThatSaysItIsUnresolvedAsksForAnother) {
    write({{"build.gradle.kts", ""},
           {"build/classes/kotlin/jvm/main/A.class", ""},
           {"build/fika-classpath.txt", "# name: app\n# unresolved: yes\n"}});
    const Build build = find();
    EXPECT_FALSE(build.modules.at(0).knows_class_path);
    EXPECT_THAT(build.classpath_command, HasSubstr("fikaClasspath"));
}

TEST_F(Builds, ADescriptionIsOutdatedOnceABuildFileHasOtherText) {
    // In Java, "hello\n".hashCode() is -1220935304.
    write({{"build.gradle", "hello\r\n"},
           {"a.jar", ""},
           {"build/classes/java/main/A.class", ""},
           {"build/fika-classpath.txt", "# build-file: -1220935304 build.gradle\n# classpath: test\na.jar\n"}});
    age("build/fika-classpath.txt", 1);
    EXPECT_TRUE(find().modules.at(0).knows_class_path);
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("a.jar test"));

    write({{"build.gradle", "edited"}});
    EXPECT_THAT(find().classpath_command, HasSubstr("fikaClasspath"));
    EXPECT_THAT(scopes(find().modules.at(0)), ElementsAre("a.jar unknown"));
}

TEST_F(Builds, OfAnAndroidProjectTheTestedVariantCounts) {
    const std::string javac = "build/intermediates/javac/paidDebug/compilePaidDebugJavaWithJavac/classes";
    const std::string kotlin = "build/tmp/kotlin-classes/paidDebug";
    const std::string tests = "build/intermediates/javac/paidDebugUnitTest/classes";
    const std::string exec = "build/outputs/unit_test_code_coverage/paidDebugUnitTest/testPaidDebugUnitTest.exec";
    write({{"build.gradle", ""}, {exec, "data"}, {"build/intermediates/javac/freeDebug/classes/A.class", ""}});
    for (const std::string& folder : {javac, kotlin, tests}) write({{folder + "/A.class", ""}});
    for (const std::string set : {"main", "debug", "free", "paid"}) write({{"src/" + set + "/java/A.java", ""}});
    const Module module = find().modules.at(0);
    EXPECT_THAT(names(module.classes), ElementsAre(javac, kotlin));
    EXPECT_THAT(names(module.test_classes), ElementsAre(tests));
    EXPECT_THAT(names(module.sources),
                testing::UnorderedElementsAre("src/main/java", "src/debug/java", "src/paid/java"));
    EXPECT_THAT(names(module.coverage), ElementsAre(exec));
    EXPECT_FALSE(module.knows_class_path);
}

TEST_F(Builds, WithoutTheInitScriptSourceSetsAreToldByTheirNamesAndResults) {
    write({{"build.gradle", ""}, {"build/test-results/smoke/TEST-A.xml", ""}});
    for (const std::string set : {"main", "client", "java11", "test", "integrationTest", "smoke"}) {
        write({{"src/" + set + "/java/A.java", ""}, {"build/classes/java/" + set + "/A.class", ""}});
    }
    const Module module = find().modules.at(0);
    EXPECT_THAT(names(module.sources), ElementsAre("src/main/java", "src/client/java"));
    EXPECT_THAT(names(module.test_classes), ElementsAre("build/classes/java/test", "build/classes/java/integrationTest",
                                                        "build/classes/java/smoke"));
}

}  // namespace
}  // namespace fika::workspace
