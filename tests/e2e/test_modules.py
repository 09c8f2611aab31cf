"""Two modules that each have a class of one name. What ran is known from the programs that JaCoCo measured."""

import re
import shutil

import pytest
from harness import analyze, cached_folder, compiled, fika, java, javac, read_json, tool, write_files

LIBRARY = {"lib/Text.java": "package lib; public class Text { public static void use(String text) {} }"}
# `Twin` has the same bytes in both modules. `Alike` differs only in a constant, so no count tells the two apart.
CLASS = """package shop;
public class NAME { // of MODULE
    public static void left() { lib.Text.use("CONSTANT"); }
    public static void right() { lib.Text.use("CONSTANT"); }
}
"""
DRIVER = "package shop; class NAME { public static void main(String[] a) { Twin.MODULE(); Alike.MODULE(); } }"
POM = "<project><groupId>shop</groupId><artifactId>{}</artifactId><version>1</version>{}</project>"
MODULES = ["left", "right"]
# Each module runs the method that has its name.
TRUTH = {
    (module, name, method): "covered" if module == method else "uncovered"
    for module in MODULES
    for name in ("Twin", "Alike")
    for method in MODULES
}


def build_module(folder, library):
    module, sources = folder.name, folder / "src/main/java"
    for name, text in {"Twin": CLASS, "Alike": CLASS.replace("CONSTANT", module), f"Run_{module}": DRIVER}.items():
        write_files(sources, {f"shop/{name}.java": text.replace("NAME", name).replace("MODULE", module)})
    write_files(folder, {"pom.xml": POM.format(module, "")})
    javac(sources, folder / "target/classes", "-g", "-cp", library)
    agent = f"-javaagent:{tool('jacocoagent.jar')}=destfile=target/jacoco.exec,includes=shop.*,sessionid={module}"
    java(agent, "-cp", f"target/classes:{library}", f"shop.Run_{module}", cwd=folder)
    inputs = ["target/jacoco.exec", "--classfiles", "target/classes", "--sourcefiles", sources]
    java("-jar", tool("jacococli.jar"), "report", *inputs, "--xml", "target/r.xml", "--html", "target/r", cwd=folder)


def namesakes_build():
    """The arguments that analyse it."""
    library = compiled(LIBRARY) / "classes.jar"

    def build(folder):
        modules = "<packaging>pom</packaging><modules><module>left</module><module>right</module></modules>"
        write_files(folder, {"pom.xml": POM.format("all", modules)})
        for module in MODULES:
            build_module(folder / module, library)

    return [cached_folder((LIBRARY, CLASS, DRIVER, POM), build), "--classpath", library]


@pytest.fixture(scope="module")
def inputs():
    return namesakes_build()


def verdicts(inputs, data, tmp_path):
    flags = [word for path in data for word in ("--jacoco", path)]
    sites = analyze(*inputs, *flags, "--sites-only", cwd=tmp_path, output="out").sites
    return {(site["module"], *site["caller"][:-2].split(".")[1:]): site["coverage"] for site in sites}


@pytest.mark.parametrize("data", ["jacoco.exec", "r.xml", "r"])
def test_each_class_gets_the_data_of_its_own_module(inputs, data, tmp_path):
    assert verdicts(inputs, [inputs[0] / module / "target" / data for module in MODULES], tmp_path) == TRUTH


@pytest.mark.parametrize("data", ["jacoco.exec", "r.xml", "r"])
def test_one_modules_data_covers_nothing_in_the_other(inputs, data, tmp_path):
    found = verdicts(inputs, [inputs[0] / "left/target" / data], tmp_path)
    assert {site for site in found if found[site] == "covered"} == {("left", "Twin", "left"), ("left", "Alike", "left")}


@pytest.mark.parametrize("place", ["merged.exec", "build/left/target/merged.exec"])
def test_merged_data_tells_only_what_checksums_do(inputs, place, tmp_path):
    build = shutil.copytree(inputs[0], tmp_path / "build")
    (tmp_path / place).write_bytes(b"".join((build / module / "target/jacoco.exec").read_bytes() for module in MODULES))
    # The driver of `right` shows that the file is not of `left` alone, wherever it lies.
    expected = {site: "unknown" if site[1] == "Twin" else truth for site, truth in TRUTH.items()}
    assert verdicts([build, *inputs[1:]], [place], tmp_path) == expected


@pytest.mark.parametrize("data", ["merged.exec", "merged.xml"])
def test_merged_data_that_could_be_one_modules_covers_no_identical_class(inputs, data, tmp_path):
    build = shutil.copytree(inputs[0], tmp_path / "build")
    # Without this class, nothing in the data is foreign to `left`.
    (build / "right/target/classes/shop/Run_right.class").unlink()
    target, command = build / "left/target", ["-jar", tool("jacococli.jar")]
    java(*command, "merge", "jacoco.exec", build / "right/target/jacoco.exec", "--destfile", "merged.exec", cwd=target)
    java(*command, "report", "merged.exec", "--classfiles", "classes", "--xml", "merged.xml", cwd=target)
    found = verdicts([build, *inputs[1:]], [target / data], tmp_path)
    assert {site for site in found if found[site] == "covered"} == {("left", "Alike", "left")}
    assert found["left", "Twin", "right"] == "unknown"


def test_a_copy_of_another_modules_session_covers_no_identical_class(inputs, tmp_path):
    build = shutil.copytree(inputs[0], tmp_path / "build")
    (build / "right/target/classes/shop/Run_right.class").unlink()
    shutil.copy(build / "right/target/jacoco.exec", build / "left/target")
    found = verdicts([build, *inputs[1:]], [build / module / "target/jacoco.exec" for module in MODULES], tmp_path)
    assert {site for site in found if found[site] == "covered"} == {("right", "Alike", "right")}


def test_a_report_of_no_known_module_tells_nothing(inputs, tmp_path):
    shutil.copy(inputs[0] / "left/target/r.xml", tmp_path)
    assert set(verdicts(inputs, ["r.xml"], tmp_path).values()) == {"unknown"}


def test_groups_name_modules_but_pool_the_runs_of_identical_classes(inputs, tmp_path):
    packages = [re.search("<package.*</package>", (inputs[0] / m / "target/r.xml").read_text())[0] for m in MODULES]
    groups = "".join(f'<group name="{name}">{text}</group>' for name, text in zip(MODULES, packages, strict=True))
    write_files(tmp_path, {"all.xml": f'<report name="all">{groups}</report>'})
    pooled = {("left", "Twin", "left"): "unknown", ("right", "Twin", "right"): "unknown"}
    assert verdicts(inputs, ["all.xml"], tmp_path) == TRUTH | pooled


# What Maven's `report-aggregate` does: a bundle for each module, from the data of all.
AGGREGATE = """import java.io.*;
import java.util.List;
import org.jacoco.cli.internal.core.analysis.*;
import org.jacoco.cli.internal.core.tools.ExecFileLoader;
import org.jacoco.cli.internal.report.*;
public class Aggregate {
    public static void main(String[] modules) throws Exception {
        ExecFileLoader data = new ExecFileLoader();
        for (String module : modules) data.load(new File(module, "target/jacoco.exec"));
        IReportVisitor report = new MultiReportVisitor(List.of(
            new org.jacoco.cli.internal.report.xml.XMLFormatter().createVisitor(new FileOutputStream("all.xml")),
            new org.jacoco.cli.internal.report.html.HTMLFormatter()
                .createVisitor(new FileMultiReportOutput(new File("all")))));
        report.visitInfo(data.getSessionInfoStore().getInfos(), data.getExecutionDataStore().getContents());
        IReportGroupVisitor group = report.visitGroup("all");
        for (String module : modules) {
            CoverageBuilder classes = new CoverageBuilder();
            new Analyzer(data.getExecutionDataStore(), classes).analyzeAll(new File(module, "target/classes"));
            group.visitBundle(classes.getBundle(new File(module).getName()),
                new DirectorySourceFileLocator(new File(module, "src/main/java"), "UTF-8", 4));
        }
        report.visitEnd();
    }
}"""


@pytest.mark.parametrize("report", ["all.xml", "all"])
def test_an_aggregate_report_as_jacoco_writes_it(inputs, report, tmp_path):
    def build(folder):
        write_files(folder, {"Aggregate.java": AGGREGATE})
        java("-cp", tool("jacococli.jar"), "Aggregate.java", *(inputs[0] / module for module in MODULES), cwd=folder)

    expected = {site: "unknown" if site[1] == "Twin" else truth for site, truth in TRUTH.items()}
    assert verdicts(inputs, [cached_folder((AGGREGATE, inputs[0]), build) / report], tmp_path) == expected


def test_ids_sources_and_test_names_are_each_modules_own(inputs, tmp_path):
    analysis = analyze(*inputs, "--sarif", "out.sarif", cwd=tmp_path, output="out")
    sites = {site["id"]: site for site in analysis.sites}
    assert len(sites) == len(TRUTH)
    assert len({re.search(r"class (\w+)", record["testTemplate"])[1] for record in analysis.records}) == 4
    for record in analysis.records:
        site = sites[record["callSites"][0]]
        assert "Twin" in site["caller"] or f'use("{site["module"]}")' in record["methodSources"][0]
    results = read_json(tmp_path / "out.sarif")["runs"][0]["results"]
    assert len({result["partialFingerprints"]["callSite/v1"] for result in results}) == 4
    for result in results:
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        assert f"{result['properties']['module']}/src/main/java/shop/" in uri


def test_a_class_never_gets_the_source_of_its_namesake(inputs, tmp_path):
    build = shutil.copytree(inputs[0], tmp_path / "build")
    (build / "right/src/main/java/shop/Alike.java").unlink()
    data = [word for module in MODULES for word in ("--jacoco", build / module / "target/jacoco.exec")]
    records = analyze(build, *inputs[1:], *data, cwd=tmp_path, output="out").records
    (record,) = [record for record in records if record["callSites"][0].startswith("right:shop/Alike")]
    assert record["methodSources"][0].startswith("//")


def test_a_baseline_of_namesakes_reads_back(inputs, tmp_path):
    flags = [*inputs, "--sites-only", "--baseline", "baseline.json"]
    fika("analyze", *flags, "--update-baseline", cwd=tmp_path)
    assert [entry["module"] for entry in read_json(tmp_path / "baseline.json")["accepted"]] == ["right", "left"] * 2
    assert "4 that the baseline accepts" in fika("analyze", *flags, cwd=tmp_path).stdout
