"""`analyze .` on builds that real Maven and Gradle made. The expected verdicts follow from the projects' tests."""

import json
import os
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from harness import analyze, cached_folder, fika, files_below, run, tool

PROJECTS = Path(__file__).parent / "projects"

LANG = "org.apache.commons:commons-lang3:3.18.0"
GSON = "com.google.code.gson:gson:2.13.2"
CODEC = "commons-codec:commons-codec:1.19.0"
CSV = "org.apache.commons:commons-csv:1.14.1"

# What the modules with tests call: the last two parts of the target, its dependency, and whether a test runs it.
SHOP = {
    "StringUtils.capitalize": (LANG, "covered"),
    "StringUtils.upperCase": (LANG, "covered"),
    "StringUtils.reverse": (LANG, "uncovered"),
    "JsonPrimitive.<init>": (GSON, "covered"),
    "JsonParser.parseString": (GSON, "uncovered"),
    "DigestUtils.sha256Hex": (CODEC, "covered"),
    "DigestUtils.md5Hex": (CODEC, "uncovered"),
}
UNTESTED_MODULE = "CSVFormat.newFormat"

GREETER = {
    "SpringApplication.run": ("org.springframework.boot:spring-boot:3.5.6", "uncovered"),
    "StringUtils.capitalize": ("org.springframework:spring-core:6.2.11", "covered"),
    "LoggerFactory.getLogger": ("org.slf4j:slf4j-api:2.0.17", "uncovered"),
}


def sites_of(analysis):
    return {".".join(site["target"].split("(")[0].split(".")[-2:]): site for site in analysis.sites}


def answers(analysis):
    return {name: (site["dependency"], site["coverage"]) for name, site in sites_of(analysis).items()}


def analyze_folder(folder, tmp_path, **options):
    return analyze(".", cwd=folder, output=tmp_path / "out", **options)


def copy_without(project, tmp_path, *patterns):
    return shutil.copytree(project, tmp_path / "moved here", ignore=shutil.ignore_patterns(*patterns))


def advised_command(analysis):
    (message,) = [each["message"] for each in analysis.document["diagnostics"] if each["code"] == "no-classpath"]
    return message.split("run: ")[1]


def shell(command, cwd, env=None):
    done = subprocess.run(command, shell=True, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr


def built_with_maven(name):
    def build(folder):
        run("mvn", "--batch-mode", "--quiet", "verify", cwd=shutil.copytree(PROJECTS / name, folder / name))

    return cached_folder((run("mvn", "--version"), files_below(PROJECTS / name)), build) / name


@pytest.fixture(scope="module")
def maven_shop():
    return built_with_maven("shop")


@pytest.fixture(scope="module")
def greeter():
    return built_with_maven("greeter")


@pytest.fixture(scope="module")
def gradle_shop(tmp_path_factory):
    """Built by the command that the product advises for the unbuilt project."""
    unbuilt = tmp_path_factory.mktemp("gradle") / "shop"
    shutil.copytree(PROJECTS / "shop", unbuilt, ignore=shutil.ignore_patterns("pom.xml"))
    command = re.search(r"gradle -I .* test", fika("analyze", ".", cwd=unbuilt, status=2).stderr).group()
    _, _, script, *tasks = shlex.split(command)
    gradle = tool("gradle").resolve()

    def build(folder):
        env = {**os.environ, "PATH": f"{gradle}/bin:{os.environ['PATH']}"}
        project = shutil.copytree(unbuilt, folder / "shop")
        shell(f"{command} jacocoTestReport --no-daemon --configuration-cache --warning-mode=fail", project, env)

    return cached_folder((gradle, Path(script).read_text(), tasks, files_below(unbuilt)), build) / "shop"


@pytest.fixture(params=["maven_shop", "gradle_shop"])
def shop(request):
    return request.getfixturevalue(request.param)


def test_a_multi_module_build_needs_no_options(shop, tmp_path):
    found = answers(analyze_folder(shop, tmp_path))
    assert found.pop(UNTESTED_MODULE)[1] != "covered"
    assert found == SHOP


def test_paths_and_their_sources_cross_modules(shop, tmp_path):
    analysis = analyze_folder(shop, tmp_path)
    site = sites_of(analysis)["StringUtils.reverse"]
    assert site["entryPoints"] == ["shop.app.Invoice.bottom(java.lang.String)"]
    (record,) = [each for each in analysis.records if site["id"] in each["callSites"]]
    outer, inner = record["methodSources"]
    assert "public Object bottom(" in outer
    assert "protected String footer(" in inner


def test_sources_are_found_in_a_folder_that_the_build_names(shop, tmp_path):
    (record,) = [each for each in analyze_folder(shop, tmp_path).records if "Rows" in each["entryPoint"]]
    assert "CSVFormat.newFormat(delimiter)" in record["methodSources"][0]


def test_inside_a_module_the_siblings_that_it_uses_are_the_project(shop, tmp_path):
    analysis = analyze_folder(shop / "app", tmp_path)
    assert answers(analysis) == {name: answer for name, answer in SHOP.items() if answer[0] in (LANG, GSON)}
    assert analysis.diagnostic_codes == []


def test_a_moved_checkout_gives_the_same_sites(shop, tmp_path):
    before = analyze_folder(shop, tmp_path).sites
    assert analyze_folder(copy_without(shop, tmp_path), tmp_path).sites == before


@pytest.mark.parametrize("removed", [["*.exec"], ["*.exec", "jacoco.xml"]], ids=["best-report", "html"])
def test_reports_stand_in_for_exec_files(shop, tmp_path, removed):
    found = answers(analyze_folder(copy_without(shop, tmp_path, *removed), tmp_path))
    assert found.pop(UNTESTED_MODULE)[1] == "unknown"
    # A module's report shows only what its own tests ran.
    assert found == {**SHOP, "StringUtils.upperCase": (LANG, "uncovered")}


STOCK_COMMAND = "mvn test-compile dependency:build-classpath -Dmdep.outputFile=target/fika-classpath.txt"


@pytest.mark.slow
@pytest.mark.parametrize("command", [None, STOCK_COMMAND], ids=["advised", "stock plugin"])
def test_a_maven_command_supplies_the_class_path(maven_shop, tmp_path, command):
    project = copy_without(maven_shop, tmp_path, "surefire-reports")
    before = analyze(project, cwd=tmp_path, output="before")
    # The POMs name the direct dependencies, but not what those bring with them.
    assert answers(before)["StringUtils.capitalize"] == (LANG, "covered")

    advised = advised_command(before)
    shell(command or advised, project if command else tmp_path)
    after = analyze(project, cwd=tmp_path, output="after")
    assert answers(after) == {**SHOP, UNTESTED_MODULE: (CSV, "uncovered")}
    assert after.diagnostic_codes == []


def test_a_class_path_from_another_machine_is_found_in_the_local_repository(maven_shop, tmp_path):
    project = copy_without(maven_shop, tmp_path)
    for report in project.rglob("TEST-*.xml"):
        text, count = re.subn(r'[^":]*/repository/', "/home/ci/.m2/repository/", report.read_text())
        assert count > 0
        report.write_text(text.replace(str(maven_shop), "/builds/shop"))
    assert SHOP.items() <= answers(analyze_folder(project, tmp_path)).items()


def test_the_init_script_records_modules_without_tests(gradle_shop, tmp_path):
    analysis = analyze_folder(gradle_shop, tmp_path)
    assert answers(analysis)[UNTESTED_MODULE] == (CSV, "uncovered")
    assert analysis.diagnostic_codes == []


def test_without_the_init_script_gradle_builds_get_answers_and_advice(gradle_shop, tmp_path):
    analysis = analyze_folder(copy_without(gradle_shop, tmp_path, "fika-classpath.txt"), tmp_path)
    assert answers(analysis) == {name: (None, verdict) for name, (_, verdict) in SHOP.items()}
    script = re.fullmatch(r"gradle -I '?(.*?)'? fikaClasspath", advised_command(analysis)).group(1)
    assert "register('fikaClasspath')" in Path(script).read_text()


def test_a_spring_boot_folder_needs_no_options(greeter, tmp_path):
    analysis = analyze_folder(greeter, tmp_path)
    assert answers(analysis) == GREETER
    assert analysis.diagnostic_codes == []


def test_a_provided_library_ships_if_spring_boot_packs_it(greeter, tmp_path):
    project = copy_without(greeter, tmp_path)
    pom = project / "pom.xml"
    provided = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId><scope>provided</scope></dependency>"
        for group, name in [("org.slf4j", "slf4j-api"), ("org.opentest4j", "opentest4j")]
    )
    pom.write_text(pom.read_text().replace("<dependencies>", f"<dependencies>{provided}"))
    (module,) = json.loads(analyze(project, "--format", "json", cwd=tmp_path, output="out").stdout)["modules"]
    scopes = {each["name"].split(":")[1]: each["scope"] for each in module["dependencies"]}
    assert (scopes["slf4j-api"], scopes["opentest4j"]) == ("compile", "provided")


@pytest.mark.parametrize("form", ["jar", "unpacked", "folder without a record"])
def test_a_spring_boot_jar_brings_its_class_path(greeter, tmp_path, form):
    jar, coverage = greeter / "target/greeter-1.0.jar", greeter / "target/jacoco.exec"
    assert jar.read_bytes().startswith(b"#!")
    if form == "unpacked":
        zipfile.ZipFile(jar).extractall(tmp_path / "unpacked")
    arguments = {
        "jar": lambda: [jar, "--jacoco", coverage],
        "unpacked": lambda: ["unpacked", "--jacoco", coverage],
        "folder without a record": lambda: [copy_without(greeter, tmp_path, "surefire-reports")],
    }[form]()
    analysis = analyze(*arguments, cwd=tmp_path, output="out")
    # Spring's own jars have no pom.properties.
    assert answers(analysis) == {
        **GREETER,
        "SpringApplication.run": ("spring-boot-3.5.6.jar", "uncovered"),
        "StringUtils.capitalize": ("spring-core-6.2.11.jar", "covered"),
    }
    assert "no-classpath" not in analysis.diagnostic_codes


@pytest.mark.slow
def test_the_init_script_notes_what_was_compiled_and_what_decides_the_class_path(gradle_shop, tmp_path):
    project = copy_without(gradle_shop, tmp_path)
    assert analyze_folder(project, tmp_path).document["gaps"] == []
    for name in ("core/src/main/java/shop/core/Document.java", "build.gradle"):
        (project / name).write_text((project / name).read_text() + "// A sign of this is in no class.\n")
    gaps = {(gap["kind"], Path(gap["location"]).name) for gap in analyze_folder(project, tmp_path).document["gaps"]}
    assert gaps == {("stale-class", "Document.java"), ("stale-class-path", "build.gradle")}
