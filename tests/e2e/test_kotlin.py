"""Kotlin's inlined code and what its compiler adds.

Each call into the library in fixtures/inline has a label of its own, which the library prints when it gets the call.
So the source says where the sites are, and the JVM which of them ran.
"""

import json
import re
import shutil
from collections import Counter

import pytest
from harness import analyze, cached_folder, fika, files_below, java, read_json, tool, write_files, write_jar
from line_tools import as_lcov, run_under_intellij
from samples import FIXTURES, brief

pytestmark = pytest.mark.slow

SOURCES = files_below(FIXTURES / "inline")
USES_CORE = """<dependencies>
  <dependency><groupId>g</groupId><artifactId>core</artifactId><version>1</version></dependency>
</dependencies>"""
FORMS = {"exec": "jacoco.exec", "xml": "jacoco.xml", "html": "html", "kover": "kover.xml", "ic": "test.ic"}
FORMS |= {"kover-lcov": "kover.info", "jacoco-lcov": "jacoco.info"}


def pom(name, more=""):
    return f"<project><groupId>g</groupId><artifactId>{name}</artifactId><version>1</version>{more}</project>"


def output_folder(name):
    if name.startswith("kit/"):
        return None
    if name.startswith(("depot/TextKt", "depot/PausesKt")):
        return "core/target/classes"
    return "app/target/test-classes" if name.startswith("depot/DriveKt") else "app/target/classes"


@pytest.fixture(scope="module")
def project():
    """Two Maven modules and kit.jar, from one run of the compiler."""

    def build(folder):
        stdlib = tool("kotlin") / "kotlin-stdlib.jar"
        write_files(folder, SOURCES | {"core/pom.xml": pom("core"), "app/pom.xml": pom("app", USES_CORE)})
        write_files(folder, {"pom.xml": pom("all", "<modules><module>core</module><module>app</module></modules>")})
        compiler = ["-cp", tool("kotlin") / "*", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib"]
        java(*compiler, "-no-reflect", "-nowarn", "-cp", stdlib, "-d", "all", "kit", "core", "app", cwd=folder)
        classes = {name: data for name, data in files_below(folder / "all").items() if name.endswith(".class")}
        write_jar(folder / "kit.jar", {name: data for name, data in classes.items() if not output_folder(name)})
        write_files(folder, {f"{output_folder(n)}/{n}": data for n, data in classes.items() if output_folder(n)})
        agent = f"-javaagent:{tool('jacocoagent.jar')}=destfile=jacoco.exec"
        (folder / "calls.txt").write_text(java(agent, "-cp", f"all:{stdlib}", "depot.DriveKt", cwd=folder))
        report = ["-jar", tool("jacococli.jar"), "report", "jacoco.exec", "--html", "html", "--xml", "jacoco.xml"]
        for module in ("core", "app"):
            report += ["--classfiles", f"{module}/target/classes", "--sourcefiles", f"{module}/src/main/kotlin"]
        java(*report, cwd=folder)
        run_under_intellij(folder, f"all:{stdlib}", "depot.DriveKt", "core/target/classes", "app/target/classes")
        for name in ("kover", "jacoco"):
            (folder / f"{name}.info").write_text(as_lcov(folder / f"{name}.xml", "src/main/kotlin/"))
        shutil.rmtree(folder / "all")

    return cached_folder((SOURCES, FORMS), build)


def inputs(form="exec"):
    return [".", "--classpath", f"kit.jar:{tool('kotlin') / 'kotlin-stdlib.jar'}", "--jacoco", FORMS[form]]


def sites_of(project, output, form="exec"):
    return analyze(*inputs(form), "--sites-only", cwd=project, output=output).sites


def labels():
    """Each with its file, named by its package, and its line."""
    for path, content in SOURCES.items():
        package = re.search(r"^package (\S+)", content.decode(), re.MULTILINE)[1].replace(".", "/")
        for number, line in enumerate(content.decode().splitlines(), 1):
            for label in re.findall(r'"(#\w+)"', line):
                yield label, f"{package}/{path.rpartition('/')[2]}", number


def truth(project):
    ran = set((project / "calls.txt").read_text().split())
    return Counter((file, line, "covered" if label in ran else "uncovered") for label, file, line in labels())


def verdicts(sites):
    labelled = [site for site in sites if site["dependency"] == "kit.jar" and site["file"] != "depot/Folded.kt"]
    return Counter((site["file"], site["line"], site["coverage"]) for site in labelled)


def site_at(sites, label):
    [place] = [(file, line) for name, file, line in labels() if name == label]
    [site] = [site for site in sites if (site["file"], site["line"]) == place and site["dependency"] == "kit.jar"]
    return site


def test_each_call_is_one_site_where_it_is_written_with_the_verdict_of_its_copies(project, tmp_path):
    assert verdicts(sites_of(project, tmp_path)) == truth(project)


@pytest.mark.parametrize("form", list(FORMS)[1:])
def test_no_verdict_of_a_report_is_wrong(project, tmp_path, form):
    sites = sites_of(project, tmp_path, form)
    assert "stale-coverage" not in {site["reason"] for site in sites}
    found = verdicts(sites)
    assert found.total() == truth(project).total()
    assert {verdict for _, _, verdict in found - truth(project)} <= {"unknown"}
    assert {verdict for _, _, verdict in found} >= {"covered", "uncovered"}


def test_a_call_that_the_compiler_dropped_from_each_copy_is_not_covered(project, tmp_path):
    assert "dropped" not in (project / "calls.txt").read_text()
    sites = [site for site in sites_of(project, tmp_path) if (site["file"], site["line"]) == ("depot/Folded.kt", 5)]
    assert [site["reason"] for site in sites] == ["ambiguous-copy"] * 2


def test_paths_lead_through_the_copies(project, tmp_path):
    sites = sites_of(project, tmp_path)
    for label, caller, entry_points in [
        ("#inner", "TextKt.inner", {"TextKt.inner", "TextKt.outer", "Tills.greet"}),
        ("#stock", "Shelf.stock", {"Shelf.fill"}),
        ("#byLength", "Tills.byLength", {"Tills.byLength"}),
        ("#sorted", "TextKt.sorted", {"TextKt.sorted", "Tills.collections"}),
        ("#loud", "TextKt.loudRunner", {"TextKt.loudRunner", "Tills.runs"}),
    ]:
        site = site_at(sites, label)
        assert (brief(site["caller"]), set(map(brief, site["entryPoints"]))) == (caller, entry_points)


def test_only_the_calls_that_the_source_makes_into_the_standard_library_are_sites(project, tmp_path):
    names = [brief(site["target"]) for site in sites_of(project, tmp_path) if site["file"] == "depot/Added.kt"]
    assert sorted(names) == [
        "CollectionsKt.asSequence",
        "CollectionsKt.first",
        "CollectionsKt.listOf",
        "StringsKt.trim",
    ]


@pytest.mark.parametrize("method", ["kotlin.jvm.internal.SpreadBuilder.addSpread", "kotlin.*.compareValues"])
def test_why_follows_what_the_compiler_adds(project, tmp_path, method):
    done = fika("why", *inputs(), "--method", method, "--format", "json", "--output-dir", tmp_path, cwd=project)
    assert '"evidence": "no-path"' not in done.stdout
    assert '"evidence"' in done.stdout


@pytest.mark.parametrize(
    ("method", "is_inlined"),
    [("kit.KitKt.guarded", True), ("kit.KitKt.read", True), ("kotlin.collections.CollectionsKt.partition", False)],
)
def test_why_reaches_a_function_of_a_library_that_was_inlined(project, tmp_path, method, is_inlined):
    done = fika("why", *inputs(), "--method", method, "--format", "json", "--output-dir", tmp_path, cwd=project)
    [query] = json.loads(done.stdout)["queries"]
    assert query["evidence"] == ("reachable" if is_inlined else "no-path")


def test_every_step_in_sarif_is_a_line_of_a_real_file(project, tmp_path):
    shutil.copytree(project, tmp_path, dirs_exist_ok=True)
    (tmp_path / ".git").mkdir()
    fika("analyze", *inputs()[:3], "--sites-only", "--sarif", "a.sarif", cwd=tmp_path)
    lines = set()
    for result in read_json(tmp_path / "a.sarif")["runs"][0]["results"]:
        flows = [flow["threadFlows"][0]["locations"] for flow in result.get("codeFlows", [])]
        for location in result["locations"] + [step["location"] for flow in flows for step in flow]:
            place = location["physicalLocation"]
            text = SOURCES[place["artifactLocation"]["uri"]].decode()
            lines.add(text.splitlines()[place["region"]["startLine"] - 1].strip())
    assert lines >= {"fun more() = inPart()", 'fun part() = Net.send("#part")', 'Net.send("#byLength") + step()'}
    assert not [line for line in lines if "Facade" in line or not line]
