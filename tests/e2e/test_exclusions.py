"""Classes that do not count. What each JaCoCo set-up below excludes is checked against real Maven and Gradle."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from harness import analyze, compiled, fika, files_below, java, read_json, run, tool, write_files, write_jar
from test_schemas import check


def caller(name, more=""):
    package, _, simple = name.rpartition("/")
    body = f"public static void go() {{ lib.Text.trim(); }} {more}"
    return {f"{name}.java": f"package {package.replace('/', '.')}; public class {simple} {{ {body} }}"}


SOURCES = {
    **caller("shop/Cart", "public static void main(String[] words) { go(); }"),
    **caller("shop/AppConfig", "public static class Inner { public void go() { lib.Text.trim(); } }"),
    **caller("shop/gen/Made", "public void only() { other.Tool.use(); }"),
    **caller("shop/gen/deep/Deeper"),
    **caller("shop/general/Kept"),
}
LIBRARIES = {
    "lib/Text.java": "package lib; public class Text { public static void trim() {} }",
    "other/Tool.java": "package other; public class Tool { public static void use() {} }",
}
ALL = {"Cart", "AppConfig", "AppConfig$Inner", "Made", "Deeper", "Kept"}
GENERATED = {"Made", "Deeper"}


def built(part):
    return {
        f"{part}/{name}": content
        for name, content in files_below(compiled(SOURCES | LIBRARIES) / "classes" / part).items()
    }


def excluded_in(sites, module=None):
    ids = (site["id"] for site in sites if site.get("excluded") and module in (None, site["module"]))
    return {name.split(".")[0].rpartition("/")[2] for name in ids}


def pom(name, body):
    return f"""<project><modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId><artifactId>{name}</artifactId><version>1</version>{body}</project>"""


def jacoco(of_plugin="", of_report="", others=""):
    return f"""<build><plugins><plugin>
        <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.16</version>
        <configuration>{of_plugin}</configuration>
        <executions>{others}<execution><id>report</id><phase>validate</phase><goals><goal>report</goal></goals>
        <configuration>{of_report}</configuration></execution></executions></plugin></plugins></build>"""


def excludes(*patterns, attribute=""):
    return f"<excludes {attribute}>{''.join(f'<exclude>{one}</exclude>' for one in patterns)}</excludes>"


RULE = f"""<execution><id>check</id><goals><goal>check</goal></goals>
    <configuration><rules><rule>{excludes("shop.*")}</rule></rules></configuration></execution>"""
PARENT = "<parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>"

# The parent excludes **/AppConfig.class, in a profile.
MAVEN_SET_UPS = {
    "inherited": ("", {"AppConfig"}),
    "replaced": (jacoco(of_plugin=excludes("**/gen/**")), GENERATED),
    "appended": (
        jacoco(of_plugin=excludes("shop/gen/*", attribute='combine.children="append"')),
        {"AppConfig", "Made"},
    ),
    "of-the-report": (jacoco(of_report=excludes("**/*Config*.*,**/?ept.class")), ALL - GENERATED - {"Cart"}),
    "property": ("<properties><made>shop/gen/</made></properties>" + jacoco(of_report=excludes("${made}")), GENERATED),
    "includes": (jacoco(of_report="<includes><include>shop/gen*/**</include></includes>"), ALL - GENERATED - {"Kept"}),
    "of-a-rule": (jacoco(others=RULE), {"AppConfig"}),
}


def write_maven_build(folder):
    modules = "".join(f"<module>{name}</module>" for name in MAVEN_SET_UPS)
    profile = f"<profiles><profile><id>coverage</id>{jacoco(excludes('**/AppConfig.class'))}</profile></profiles>"
    write_files(folder, {"pom.xml": pom("all", f"<packaging>pom</packaging><modules>{modules}</modules>{profile}")})
    for name, (body, _) in MAVEN_SET_UPS.items():
        write_files(folder / name, {"pom.xml": pom(name, PARENT + body)})
        write_files(folder / name / "target/classes", built("shop"))


def collected(arguments):
    return f"""jacocoTestReport {{ afterEvaluate {{
        classDirectories.setFrom(files(classDirectories.files.collect {{ fileTree({arguments}) }})) }} }}"""


GRADLE_SET_UPS = {
    "plain/build.gradle": (
        "// classDirectories.setFrom(fileTree(exclude: '**'))\ntest { exclude '**/Cart*' }",
        set(),
    ),
    "listed/build.gradle": (
        collected("""dir: it, exclude: [\n'**/gen/**', // Made by a tool.\n"**/*\\$*.class"], include: '**/*.class'"""),
        GENERATED | {"AppConfig$Inner"},
    ),
    "folder/build.gradle": (collected("dir: it, excludes: ['shop/gen/*']"), GENERATED),
    "variable/build.gradle": (
        """def excludes = ['**/Kept.class'] + madeClasses
        def counted = fileTree(dir: 'build/classes/java/main', excludes: excludes)
        jacocoTestReport { classDirectories.from = counted }""",
        GENERATED | {"Kept"},
    ),
    "applied/build.gradle": ('apply from: "$rootDir/gradle/coverage.gradle"', {"Cart"}),
    "named/build.gradle": ("", {"Kept"}),
    "kotlin/build.gradle.kts": (
        """val skipped: List<String> = listOf(
            "**/*Config.class",
            "**/deep/**",
        )
        tasks.named<JacocoReport>("jacocoTestReport") {
            classDirectories.setFrom(
                project.the<SourceSetContainer>()["main"].output.asFileTree
                    .matching { exclude(skipped) }
            )
        }""",
        {"AppConfig", "Deeper"},
    ),
}
GRADLE_ROOT = f"""ext {{ madeClasses = ['**/gen/**'] }}
subprojects {{
    apply plugin: 'java'
    apply plugin: 'jacoco'
    repositories {{ mavenCentral() }}
    jacoco {{ toolVersion = '0.8.16' }}
    dependencies {{ implementation rootProject.files('lib.jar') }}
    jacocoTestReport.dependsOn classes
    jacocoTestReport {{ reports.xml.required = true; executionData.setFrom(rootProject.file('empty.exec')) }}
}}
project(':named') {{ {collected("dir: it, exclude: '**/Kept.class'")} }}
"""


def project_of(script):
    return script.partition("/")[0]


def write_gradle_build(folder):
    settings = "".join(f"include '{project_of(script)}'\n" for script in GRADLE_SET_UPS)
    write_files(folder, {script: text for script, (text, _) in GRADLE_SET_UPS.items()})
    write_files(folder, {"settings.gradle": settings, "build.gradle": GRADLE_ROOT, "empty.exec": ""})
    write_files(folder, {"gradle/coverage.gradle": collected("it).exclude('shop/Cart.class'")})
    write_jar(folder / "lib.jar", built("lib") | built("other"))


def missing_from(report):
    return ALL - {one.get("name").rpartition("/")[2] for one in ElementTree.parse(report).iter("class")}


def test_the_set_up_of_maven_applies(tmp_path):
    write_maven_build(tmp_path)
    sites = analyze(".", "--sites-only", cwd=tmp_path, output="out").sites
    assert {name: excluded_in(sites, name) for name in MAVEN_SET_UPS} == {
        name: expected for name, (_, expected) in MAVEN_SET_UPS.items()
    }
    assert excluded_in(analyze(".", "--sites-only", "--no-jacoco-excludes", cwd=tmp_path, output="out").sites) == set()


def test_the_set_up_of_gradle_applies(tmp_path):
    write_gradle_build(tmp_path)
    for script in GRADLE_SET_UPS:
        write_files(tmp_path / project_of(script) / "build/classes/java/main", built("shop"))
    sites = analyze(".", "--sites-only", cwd=tmp_path, output="out").sites
    assert {script: excluded_in(sites, project_of(script)) for script in GRADLE_SET_UPS} == {
        script: expected for script, (_, expected) in GRADLE_SET_UPS.items()
    }


@pytest.mark.slow
def test_maven_leaves_just_those_out_of_its_reports(tmp_path):
    write_maven_build(tmp_path)
    write_files(tmp_path, {f"{name}/target/jacoco.exec": "" for name in MAVEN_SET_UPS})
    run("mvn", "--batch-mode", "--quiet", "-Pcoverage", "validate", cwd=tmp_path)
    assert {name: missing_from(tmp_path / name / "target/site/jacoco/jacoco.xml") for name in MAVEN_SET_UPS} == {
        name: expected for name, (_, expected) in MAVEN_SET_UPS.items()
    }


@pytest.mark.slow
def test_gradle_leaves_just_those_out_of_its_reports(tmp_path):
    write_gradle_build(tmp_path)
    for script in GRADLE_SET_UPS:
        write_files(tmp_path / project_of(script) / "src/main/java", SOURCES)
    run(tool("gradle") / "bin/gradle", "--no-daemon", "--quiet", "jacocoTestReport", cwd=tmp_path)
    report = "build/reports/jacoco/test/jacocoTestReport.xml"
    assert {script: missing_from(tmp_path / project_of(script) / report) for script in GRADLE_SET_UPS} == {
        script: expected for script, (_, expected) in GRADLE_SET_UPS.items()
    }


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"build.gradle": "test { jacoco { excludes = ['shop.gen.*'] } }"}, GENERATED),
        (
            {
                "build.gradle": "plugins { id 'shop.java' }",
                "buildSrc/src/main/groovy/shop.java.gradle": collected("dir: it, exclude: '**/gen/'"),
                "buildSrc/src/main/groovy/shop.other.gradle": collected("dir: it, exclude: '**'"),
            },
            GENERATED,
        ),
        ({"build.gradle": collected("dir: it, exclude: ['gen'].collect { '**/' + it + '/**' }")}, set()),
        ({"build.gradle": collected("dir: it, exclude: [made + '**', \"${made}**\"]")}, set()),
        ({"build.gradle": f"subprojects {{ {collected('''dir: it, exclude: '**' ''')} }}"}, set()),
        ({"build.gradle": "def a = b\ndef b = a\nclassDirectories(exclude: a, [[(('/* \""}, set()),
    ],
    ids=["agent", "convention plugin", "computed", "joined", "for other projects", "broken"],
)
def test_a_script_excludes_only_what_its_text_makes_certain(tmp_path, files, expected):
    write_files(tmp_path, files)
    write_files(tmp_path / "build/classes/java/main", built("shop"))
    assert excluded_in(analyze(".", "--sites-only", cwd=tmp_path, output="out").sites) == expected


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    """A Maven project that excludes the generated classes, and in which Cart's call is covered."""
    folder = tmp_path_factory.mktemp("measured")
    write_files(folder, {"pom.xml": pom("shop", jacoco(of_report=excludes("**/gen/**")))})
    write_files(folder / "src/main/java", SOURCES)
    write_files(folder / "target/classes", built("shop"))
    for library in ("lib", "other"):
        write_jar(folder / f"{library}.jar", built(library))
    agent = f"-javaagent:{tool('jacocoagent.jar')}=destfile=target/jacoco.exec,includes=shop.*"
    java(agent, "-cp", "target/classes:lib.jar", "shop.Cart", cwd=folder)
    return folder


@pytest.fixture
def shop(measured, tmp_path):
    return shutil.copytree(measured, tmp_path / "shop")


INPUTS = [".", "--classpath", "lib.jar:other.jar"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("shop.gen", GENERATED),
        ("shop.gen.*", GENERATED),
        ("*.gen", GENERATED),
        ("**/gen/**", GENERATED),
        ("*Config", {"AppConfig", "AppConfig$Inner"}),
        ("shop.AppConfig.Inner", {"AppConfig$Inner"}),
        ("shop.ge", set()),
    ],
)
def test_a_pattern_matches_at_a_dot(shop, pattern, expected):
    done = analyze(*INPUTS, "--no-jacoco-excludes", "--exclude", pattern, cwd=shop, output="out")
    assert excluded_in(done.sites) == expected
    assert ("unused-exclude" in done.diagnostic_codes) == (not expected)


def test_excluded_calls_are_listed_and_counted_apart(shop):
    done = analyze(*INPUTS, "--exclude", "shop.Cart", "--markdown", "a.md", "--sarif", "a.sarif", cwd=shop, output=".")
    note = "4 calls in 3 classes (1 covered), by --exclude and the build's JaCoCo set-up"
    assert f"Excluded    {note}\n" in done.stdout
    assert note in (shop / "a.md").read_text()
    assert "3 calls into dependencies: 0 covered" in done.stdout
    # An excluded call shows that a test does enter the library.
    assert "no call into" not in done.stdout
    assert "other.jar" not in done.stdout
    assert done.document["summary"]["callSites"] == len(done.sites) == 7
    assert len(done.records) == len(read_json(shop / "a.sarif")["runs"][0]["results"]) == 3
    check("call_sites", done.document)

    summary = json.loads(fika("analyze", *INPUTS, "--format", "json", cwd=shop).stdout)
    assert (summary["summary"]["callSites"], summary["excluded"]["callSites"]) == (4, 3)
    check("summary", summary)


def test_the_gates_pass_over_them(shop):
    fika("analyze", *INPUTS, "--fail-under", "25", cwd=shop)
    fika("analyze", *INPUTS, "--fail-under", "25", "--no-jacoco-excludes", cwd=shop, status=1)
    fika("analyze", *INPUTS, "--baseline", "all.json", "--update-baseline", "--no-jacoco-excludes", cwd=shop)
    assert "and 3 that the baseline accepts\n" in fika("analyze", *INPUTS, "--baseline", "all.json", cwd=shop).stdout
    assert "are excluded" in fika("analyze", *INPUTS, "--exclude", "shop", cwd=shop).stdout


def test_a_call_of_an_excluded_class_is_not_accepted_for_its_copy(shop):
    fika("analyze", *INPUTS, "--baseline", "b.json", "--update-baseline", "--no-jacoco-excludes", cwd=shop)
    baseline = read_json(shop / "b.json")
    baseline["accepted"] = [entry for entry in baseline["accepted"] if "Kept" not in entry["caller"]]
    baseline["methods"] = [{"caller": "shop.gen.Made.go()", "code": code_of(shop, "shop.general.Kept.go()")}]
    (shop / "b.json").write_text(json.dumps(baseline))
    assert "1 new untested call" in fika("analyze", *INPUTS, "--baseline", "b.json", cwd=shop, status=1).stderr


def code_of(shop, method):
    fika("analyze", *INPUTS, "--exclude", "shop.Cart", "--baseline", "c.json", "--update-baseline", cwd=shop)
    return next(one["code"] for one in read_json(shop / "c.json")["methods"] if one["caller"] == method)


def test_why_upgrade_and_audit_see_every_class(shop):
    (shop / "fika.options").write_text("exclude = shop\n")
    found = json.loads(fika("why", *INPUTS, "--method", "other.Tool.use", "--format", "json", cwd=shop).stdout)
    assert [result["evidence"] for result in found["results"]] == ["reachable"]

    emptied = compiled({"other/Tool.java": "package other; public class Tool {}"}) / "classes.jar"
    bump = json.loads(
        fika("upgrade", *INPUTS, "--old", "other.jar", "--new", emptied, "--format=json", cwd=shop).stdout
    )
    assert [(change["change"], len(change["callSites"])) for change in bump["changes"]] == [("removed", 1)]

    properties = {"META-INF/maven/g/other/pom.properties": "groupId=g\nartifactId=other\nversion=1\n"}
    write_jar(shop / "other-1.jar", built("other") | properties)
    affected = [{"package": {"ecosystem": "Maven", "name": "g:other"}, "versions": ["1"]}]
    (shop / "osv.json").write_text(json.dumps({"id": "X-1", "affected": affected}))
    scan = ["--classpath", "lib.jar:other-1.jar", "--scan", "osv.json", "--offline", "--format=json"]
    assert [one["status"] for one in json.loads(fika("audit", ".", *scan, cwd=shop).stdout)["findings"]] == [
        "reachable"
    ]


@pytest.mark.parametrize("command", ["why", "audit", "upgrade", "select"])
def test_they_and_select_have_no_such_option(tmp_path, command):
    assert "--exclude " not in fika(command, "--help", cwd=tmp_path).stdout
