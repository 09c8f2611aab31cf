"""Builds that describe themselves. The expected scopes are those that their POMs and scripts declare."""

import json
import shutil
from pathlib import Path

import pytest
from harness import BINARY, cached_folder, fika, run, tool, write_files

SHARE = Path(BINARY).parent / "share/fika-api-finder"
LANG = "org.apache.commons:commons-lang3"
TEXT = "org.apache.commons:commons-text"
CODEC = "commons-codec:commons-codec:1.19.0"
GSON = "com.google.code.gson:gson:2.8.9"
SECRET = "hunter2"

pytestmark = pytest.mark.slow


def pom(name, *dependencies, body=""):
    tags = ("groupId", "artifactId", "version", "scope", "type")
    listed = "".join(
        f"<dependency>{''.join(f'<{tag}>{part}</{tag}>' for tag, part in zip(tags, each.split(':'), strict=False))}"
        "</dependency>"
        for each in dependencies
    )
    return f"""<project><modelVersion>4.0.0</modelVersion><artifactId>{name}</artifactId>
        <parent><groupId>g</groupId><artifactId>top</artifactId><version>1</version></parent>
        <dependencies>{listed}</dependencies>{body}</project>"""


def source(name, statement=""):
    return f"public class {name} {{ public static void run() {{ {statement} }} }}"


INITIALS = 'org.apache.commons.text.WordUtils.initials("a b");'
MAVEN = {
    "pom.xml": f"""<project><modelVersion>4.0.0</modelVersion>
        <groupId>g</groupId><artifactId>top</artifactId><version>1</version><packaging>pom</packaging>
        <modules><module>core</module><module>app</module><module>war</module></modules>
        <properties><maven.compiler.release>17</maven.compiler.release><password>{SECRET}</password>
            <out>target</out></properties>
        <build><directory>${{out}}</directory><plugins>
            <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
        </plugins></build></project>""",
    "core/pom.xml": pom("core", f"{TEXT}:1.9", f"{CODEC}:provided"),
    "core/src/main/java/Core.java": source("Core", INITIALS),
    "core/src/test/java/Samples.java": source("Samples"),
    "app/pom.xml": pom("app", f"{TEXT}:1.10.0", "g:core:1", "g:core:1:test:test-jar", "junit:junit:4.13.2:test"),
    "app/src/main/java/App.java": source("App", f"Core.run(); {INITIALS}"),
    "war/pom.xml": pom("war", "g:core:1", f"{GSON}:runtime", body="<packaging>war</packaging>"),
}
GRADLE = {
    "top/settings.gradle": "include 'app', 'core'; project(':app').projectDir = file('../app'); includeBuild '../text'",
    "top/build.gradle": "subprojects { repositories { mavenCentral() } }",
    "top/core/build.gradle": f"""plugins {{ id 'java-library'; id 'java-test-fixtures' }}
        sourceSets {{ client }}
        dependencies {{ implementation '{TEXT}:1.9'; clientImplementation '{GSON}' }}""",
    "top/core/src/main/java/Core.java": source("Core", INITIALS),
    "top/core/src/client/java/Client.java": source("Client", "new com.google.gson.Gson();"),
    "top/core/src/test/java/CoreTest.java": source("CoreTest"),
    "top/core/src/testFixtures/java/Samples.java": source("Samples"),
    "app/build.gradle": f"""plugins {{ id 'war' }}
        testing.suites {{ smoke(JvmTestSuite) {{ useJUnit('4.13.2') }} }}
        dependencies {{
            implementation project(':core'), 'g:text:1'
            providedCompile '{CODEC}'
            testImplementation testFixtures(project(':core'))
        }}""",
    "app/src/main/java/App.java": source("App", "Core.run(); Text.run();"),
    "app/src/smoke/java/Smoke.java": source("Smoke", "org.junit.Assert.fail();"),
    "text/settings.gradle": "",
    "text/build.gradle": "plugins { id 'java-library' }; group = 'g'",
    "text/src/main/java/Text.java": source("Text"),
}


def built_and_moved(files, helper, command, folder):
    """Only a copy is analysed, so that no path into the build's first place can count."""

    def build(place):
        write_files(place, files)
        run(*command, cwd=place)

    built = cached_folder((files, helper.read_bytes(), command), build)
    return shutil.copytree(built, folder / "moved")


def scopes_and_calls(checkout, top, output):
    summary = json.loads(fika("analyze", top, "--format", "json", "--sites-only", cwd=output).stdout)
    document = json.loads((output / "call_sites.json").read_text())
    assert [each["code"] for each in document["diagnostics"]] == ["no-coverage"]

    def name_of(dependency):
        return str(Path(dependency["path"]).relative_to(checkout)) if dependency["isModule"] else dependency["name"]

    scopes = {
        module["name"]: {name_of(each): each["scope"] for each in module["dependencies"]}
        for module in summary["modules"]
    }
    return scopes, {site["caller"]: site["dependency"] for site in document["callSites"]}


def assert_an_edit_outdates_app(build_file, top, output):
    build_file.write_text(build_file.read_text() + "\n")
    summary = json.loads(fika("analyze", top, "--format", "json", "--sites-only", cwd=output).stdout)
    app = next(module for module in summary["modules"] if module["name"] == "app")
    assert {each["scope"] for each in app["dependencies"]} == {"unknown"}
    assert "no-classpath" in (output / "call_sites.json").read_text()


def test_the_maven_extension_describes_every_module(tmp_path):
    extension = SHARE / "fika-classpath.jar"
    command = ["mvn", "--batch-mode", "--quiet", "test-compile", "-Dout=made", f"-Dmaven.ext.class.path={extension}"]
    checkout = built_and_moved(MAVEN, extension, command, tmp_path)
    scopes, calls = scopes_and_calls(checkout, checkout, tmp_path)
    old_text = {f"{TEXT}:1.9": "compile", f"{LANG}:3.11": "compile"}
    assert scopes == {
        "core": {**old_text, CODEC: "provided"},
        "app": {
            f"{TEXT}:1.10.0": "compile",
            f"{LANG}:3.12.0": "compile",
            "core/made/classes": "compile",
            "core/made/test-classes": "test",
            "junit:junit:4.13.2": "test",
            "org.hamcrest:hamcrest-core:1.3": "test",
        },
        "war": {**old_text, "core/made/classes": "compile", GSON: "runtime"},
    }
    assert calls == {"App.run()": f"{TEXT}:1.10.0", "Core.run()": f"{TEXT}:1.9"}
    assert not any(SECRET in file.read_text() for file in checkout.rglob("fika-classpath.txt"))
    assert_an_edit_outdates_app(checkout / "core/pom.xml", checkout, tmp_path)


def test_the_init_script_describes_source_sets_and_projects_anywhere(tmp_path):
    script = SHARE / "fika-classpath.init.gradle"
    tasks = ["testClasses", "clientClasses", "smokeClasses", "--configuration-cache", "--warning-mode=fail"]
    command = [tool("gradle").resolve() / "bin/gradle", "--no-daemon", "-p", "top", "-I", script, *tasks]
    checkout = built_and_moved(GRADLE, script, command, tmp_path)
    scopes, calls = scopes_and_calls(checkout, checkout / "top", tmp_path)
    assert scopes == {
        "core": {f"{TEXT}:1.9": "compile", f"{LANG}:3.11": "compile", GSON: "unknown"},
        "app": {
            "top/core/build/classes/java/main": "compile",
            "top/core/build/classes/java/client": "compile",
            "text/build/classes/java/main": "compile",
            f"{TEXT}:1.9": "runtime",
            f"{LANG}:3.11": "runtime",
            CODEC: "provided",
            "top/core/build/classes/java/testFixtures": "test",
            "junit:junit:4.13.2": "test",
            "org.hamcrest:hamcrest-core:1.3": "test",
        },
        "text": {},
    }
    assert calls == {"Client.run()": GSON, "Core.run()": f"{TEXT}:1.9"}
    assert_an_edit_outdates_app(checkout / "top/core/build.gradle", checkout / "top", tmp_path)
