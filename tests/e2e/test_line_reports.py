"""Cobertura's, LCOV's, Kover's and IntelliJ's data. The library prints each call that it receives."""

import os
import re
import shutil
import time
import xml.etree.ElementTree as ET
from collections import Counter

import pytest
from harness import analyze, cached_folder, fika, files_below, javac, tool, write_files, write_jar
from line_tools import as_lcov, run_under_cobertura, run_under_intellij, run_under_jacoco
from random_calls import random_program

pytestmark = pytest.mark.slow

AT_START = ["kover.xml", "test.ic", "coverage.xml"]
FORMS = [*AT_START, "kover.info", "jacoco.info", "bazel.dat"]

LIBRARY = {
    "lib/Lib.java": """package lib;
public class Lib {
    static boolean got(String name) { System.out.println(name); return true; }
    public static boolean plain() { return got("plain"); }
    public static boolean never() { return got("never"); }
    public static boolean thrower() { got("thrower"); throw new IllegalStateException(); }
    public static boolean afterThrow(boolean any) { return got("afterThrow"); }
    public static boolean skipped() { return got("skipped"); }
    public static boolean inLambda() { return got("inLambda"); }
    public static boolean inFinally() { return got("inFinally"); }
    public static boolean both() { return got("both"); }
    public boolean onNull() { return got("onNull"); }
    public boolean passed() { return got("passed"); }
    public static class Broken {
        static { if (true) throw new IllegalStateException(); }
        public static boolean unlinked() { return got("unlinked"); }
    }
}"""
}
SHOP = """package app;
import java.util.function.BooleanSupplier;
import lib.Lib;
public class Shop {
    public static boolean plain() {
        return Lib.plain();
    }
    public static boolean never() {
        return Lib.never();
    }
    public static boolean nested() {
        return Lib.afterThrow(Lib.thrower());
    }
    public static boolean shortCut(boolean done) {
        return done || Lib.skipped();
    }
    public static BooleanSupplier lambda() {
        return () -> Lib.inLambda();
    }
    public static int cleanUp(int divisor) {
        try {
            return 1 / divisor;
        } finally {
            Lib.inFinally();
        }
    }
    public static boolean receivers(Lib real, Lib none) {
        real.passed();
        return none.onNull();
    }
}
"""
PROBE = """package app;
import lib.Lib;
public class Probe {
    public static boolean isThere() {
        try {
            return Lib.Broken.unlinked();
        } catch (LinkageError missing) {
            return false;
        }
    }
}
"""
APP = {"app/Shop.java": SHOP, "app/Probe.java": PROBE}
DRIVE = {
    "Drive.java": """import app.*;
public class Drive {
    public static void main(String[] args) {
        Shop.plain();
        Shop.shortCut(true);
        Shop.lambda();
        Shop.cleanUp(1);
        Probe.isThere();
        try { Shop.nested(); } catch (IllegalStateException e) {}
        try { Shop.receivers(new lib.Lib(), null); } catch (NullPointerException e) {}
    }
}"""
}


def measured(library, app, drive):
    """A folder with lib/, classes/, the data of each tool, and calls.txt."""

    def build(folder):
        for name, sources in {"lib": library, "classes": app, "drive": drive}.items():
            write_files(folder / f"{name}-src", sources)
            javac(
                folder / f"{name}-src", folder / name, "-g", "--release", "8", "-cp", f"{folder}/lib:{folder}/classes"
            )
        (folder / "calls.txt").write_text(run_under_intellij(folder, "lib:classes:drive", "Drive", "classes"))
        run_under_cobertura(folder, "lib:classes:drive", "Drive", "classes")
        run_under_jacoco(folder, "lib:classes:drive", "Drive", "classes")
        (folder / "kover.info").write_text(as_lcov(folder / "kover.xml"))
        (folder / "jacoco.info").write_text(as_lcov(folder / "jacoco.xml"))
        (folder / "bazel.dat").write_text(as_lcov(folder / "jacoco.xml", like_bazel=True))

    return cached_folder((library, app, drive), build)


@pytest.fixture(scope="module")
def shop():
    return measured(LIBRARY, APP, DRIVE)


def name_of(site):
    return re.search(r"(\w+)(\.<init>)?\(", site["target"])[1]


def judged(folder, data, output, classes="classes"):
    return analyze(classes, "--classpath", "lib", "--jacoco", data, "--sites-only", cwd=folder, output=output)


def verdicts(analysis, key="coverage"):
    return {name_of(site): site[key] for site in analysis.sites}


def lines_that_cobertura_lost(folder):
    """After some methods with nested `finally` blocks, it puts no more probes into a class."""
    hit = {int(line.get("nr")) for line in ET.parse(folder / "kover.xml").iter("line") if line.get("ci") != "0"}
    lines = ET.parse(folder / "coverage.xml").iter("line")
    return hit & {int(line.get("number")) for line in lines if line.get("hits") == "0"}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seed", [1, 2])
def test_no_verdict_on_random_code_is_wrong(tmp_path, seed, form):
    folder = measured(*random_program(seed, methods=120))
    received = set((folder / "calls.txt").read_text().split())
    analysis = judged(folder, form, tmp_path)
    assert analysis.diagnostic_codes == []
    found = {name: verdict for name, verdict in verdicts(analysis).items() if name != "Lib"}
    assert {name for name, verdict in found.items() if verdict == "covered"} <= received
    # JaCoCo itself shows nothing of some calls before a throw.
    if form in ("jacoco.info", "bazel.dat"):
        received = {
            name for name, verdict in verdicts(judged(folder, "jacoco.exec", tmp_path)).items() if verdict == "covered"
        }
    if form == "coverage.xml":
        lost = lines_that_cobertura_lost(folder)
        callers = {site["caller"] for site in analysis.sites if site["line"] in lost}
        kept = {name_of(site) for site in analysis.sites if site["caller"] not in callers}
        found = {name: verdict for name, verdict in found.items() if name in kept}
    assert {name for name, verdict in found.items() if verdict == "uncovered"}.isdisjoint(received)
    counts = Counter(found.values())
    assert min(counts["covered"], counts["uncovered"]) > 100


@pytest.mark.parametrize("form", AT_START)
def test_a_hit_shows_only_that_a_line_began(shop, tmp_path, form):
    assert set((shop / "calls.txt").read_text().split()) >= {"plain", "thrower", "inFinally", "passed"}
    assert verdicts(judged(shop, form, tmp_path)) == {
        **dict.fromkeys(["plain", "thrower", "inFinally", "passed"], "covered"),
        **dict.fromkeys(["afterThrow", "skipped", "inLambda", "onNull", "unlinked"], "unknown"),
        "never": "uncovered",
    }


def test_kover_is_not_taken_for_jacoco_even_with_its_doctype(shop, tmp_path):
    doctype = '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report'
    text = (
        (shop / "kover.xml")
        .read_text()
        .replace("<report", doctype)
        .replace("<package", '<sessioninfo id="a"/><package')
    )
    write_files(tmp_path, {"jacoco.xml": text})
    assert verdicts(judged(shop, tmp_path / "jacoco.xml", tmp_path)) == verdicts(judged(shop, "kover.xml", tmp_path))


@pytest.mark.parametrize("form", ["kover.xml", "coverage.xml", "kover.info"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("SF:src/main/java/app/", "SF:C:\\work space\\src\\app\\").rstrip().encode(),
    ],
)
def test_files_as_they_are_saved(shop, tmp_path, form, save):
    write_files(tmp_path, {"data": save((shop / form).read_text())})
    assert verdicts(judged(shop, tmp_path / "data", tmp_path)) == verdicts(judged(shop, form, tmp_path))


@pytest.mark.parametrize("form", FORMS)
def test_a_file_that_is_cut_off_is_refused(shop, tmp_path, form):
    data = (shop / form).read_bytes()
    write_files(tmp_path, {"data": data[: len(data) * 2 // 3]})
    done = fika("analyze", "classes", "--jacoco", tmp_path / "data", "--output-dir", tmp_path, cwd=shop, status=2)
    assert re.search("data: .*(cut off|too early|not a line's number)", done.stderr)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("edit", [("public class", "\npublic class"), ("return none", "Lib.both();\nreturn none")])
def test_a_report_of_other_lines_is_stale(shop, tmp_path, form, edit):
    write_files(tmp_path / "src", APP | {"app/Shop.java": SHOP.replace(*edit)})
    javac(tmp_path / "src", tmp_path / "classes", "-g", "--release", "8", "-cp", shop / "lib")
    analysis = judged(shop, form, tmp_path, classes=tmp_path / "classes")
    assert {site["reason"] for site in analysis.sites if site["file"] == "app/Shop.java"} == {"stale-coverage"}


def module(shop, folder, name="shop"):
    """A Maven module whose files have the order in time that a build gives them."""
    pom = f"<project><groupId>g</groupId><artifactId>{name}</artifactId><version>1</version></project>"
    write_files(folder, {"pom.xml": pom})
    write_files(folder / "src/main/java", APP)
    write_files(folder / "target/classes", files_below(shop / "classes"))


def in_build(shop, folder, *more):
    return analyze(".", "--classpath", shop / "lib", "--sites-only", *more, cwd=folder, output=folder / "out")


@pytest.mark.parametrize(
    ("form", "place"),
    [
        ("kover.xml", "site/kover/report.xml"),
        ("test.ic", "kover/test.ic"),
        ("coverage.xml", "site/cobertura/coverage.xml"),
        ("kover.info", "lcov.info"),
    ],
)
def test_data_is_found_in_a_build_and_an_edit_that_keeps_the_lines_outdates_it(shop, tmp_path, form, place):
    module(shop, tmp_path)
    write_files(tmp_path / "target", {place: (shop / form).read_bytes()})
    assert verdicts(in_build(shop, tmp_path))["plain"] == "covered"

    os.utime(tmp_path / "target" / place, (time.time() - 60,) * 2)
    write_files(tmp_path / "src/main/java", {"app/Shop.java": SHOP.replace("Lib.plain", "Lib.both")})
    javac(tmp_path / "src/main/java", tmp_path / "target/classes", "-g", "--release", "8", "-cp", shop / "lib")
    assert verdicts(in_build(shop, tmp_path), "reason")["both"] == "stale-coverage"


def test_a_converted_report_beside_its_origin_adds_no_doubt(shop, tmp_path):
    for name in ("jacoco.xml", "jacoco.info"):
        shutil.copy(shop / name, tmp_path)
    assert verdicts(judged(shop, tmp_path, tmp_path / "out"))["inLambda"] == "uncovered"


def test_a_path_says_which_of_two_modules_is_meant(shop, tmp_path):
    write_files(tmp_path, {"pom.xml": "<project><modules><module>one</module><module>two</module></modules></project>"})
    for name in ("one", "two"):
        module(shop, tmp_path / name, name)
    write_files(tmp_path / "two/src/main/java", {"app/Shop.java": SHOP.replace("Lib.plain", "Lib.both")})
    javac(tmp_path / "two/src", tmp_path / "two/target/classes", "-g", "--release", "8", "-cp", shop / "lib")

    write_files(tmp_path, {"lcov.info": as_lcov(shop / "kover.xml", "/ci/one/src/main/java/")})
    found = verdicts(in_build(shop, tmp_path, "--jacoco", "lcov.info"))
    assert (found["plain"], found["both"]) == ("covered", "unknown")
    write_files(tmp_path, {"lcov.info": as_lcov(shop / "kover.xml", "")})
    found = verdicts(in_build(shop, tmp_path, "--jacoco", "lcov.info"), "reason")
    assert found["plain"] == found["both"] == "ambiguous-class"


def test_a_file_of_the_same_name_in_another_package_is_not_ours(shop, tmp_path):
    write_files(tmp_path, {"lcov.info": as_lcov(shop / "kover.xml").replace("/app/", "/myapp/")})
    analysis = judged(shop, tmp_path / "lcov.info", tmp_path)
    assert set(verdicts(analysis).values()) == {"unknown"}
    assert "foreign-coverage" in analysis.diagnostic_codes


def test_a_call_that_a_mock_received_is_not_covered(tmp_path):
    mockito = [tool(f"{name}.jar") for name in ("mockito", "byte-buddy", "byte-buddy-agent", "objenesis")]
    test = """public class ShopTest { public static void main(String[] args) {
        lib.Lib mock = org.mockito.Mockito.mock(lib.Lib.class);
        app.Shop.receivers(mock, mock);
    } }"""

    def build(folder):
        write_files(folder / "lib-src", LIBRARY)
        javac(folder / "lib-src", folder / "lib")
        write_jar(folder / "lib.jar", files_below(folder / "lib"))
        write_files(folder, {f"src/main/java/{name}": text for name, text in APP.items()})
        write_files(
            folder, {"src/test/java/ShopTest.java": test, "pom.xml": "<project><artifactId>a</artifactId></project>"}
        )
        classpath = ":".join(
            map(str, [folder / "lib.jar", folder / "target/classes", folder / "target/test-classes", *mockito])
        )
        javac(folder / "src/main", folder / "target/classes", "-g", "-cp", classpath)
        javac(folder / "src/test", folder / "target/test-classes", "-g", "-cp", classpath)
        assert "passed" not in run_under_intellij(folder, classpath, "ShopTest", "target/classes")

    folder = cached_folder((LIBRARY, APP, test), build)
    analysis = analyze(
        ".", "--classpath", "lib.jar", "--jacoco", "kover.xml", "--sites-only", cwd=folder, output=tmp_path
    )
    assert verdicts(analysis, "reason")["passed"] in ("mocked", "maybe-mocked")
