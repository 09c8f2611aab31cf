"""What each command makes of a recording. The answers follow from the sources here."""

import json

import jsonschema
import pytest
from harness import ROOT, analyze, compiled, fika, files_below, read_json, run, write_files
from recorded import CLASSES, LIBRARY, TEST_CLASSES, Project, joined
from test_schemas import check

TEXT = """package lib;
public class Text {
    public static String quote(String text) { return text.isEmpty() ? Inner.blank() : Inner.wrap(text); }
    public static String shout(String text) { return text + "!"; }
    public static String probe() { return "probe"; }
    public static String idle() { return "idle"; }
}"""
INNER = """package lib;
class Inner {
    static String wrap(String text) { return "<" + text + ">"; }
    static String blank() { return "blank"; }
}"""
LIB = {
    "lib/Text.java": TEXT,
    "lib/Inner.java": INNER,
    "lib/Sink.java": "package lib; public class Sink { public void take() { Thread.yield(); } }",
}
TILL = """package shop;
import lib.*;
public class Till {
    public String label(String text) { return Text.quote(text); }
    public String receipt(int items) {
        return items < 3 ? "" : Text.shout("many");
    }
    public void flush(Sink sink) { sink.take(); }
}"""
TILL_TEST = """package shop;
import org.junit.jupiter.api.Test;
class TillTest {
    @Test void labels() { new Till().label("a"); }
    @Test void labelsTwice() { new Till().label(new Till().label("a")); new Till().receipt(0); }
    @Test void counts() { new Till().receipt(1); }
    @Test void flushes() { new Till().flush(new lib.Sink() { public void take() {} }); }
    @Test void usesTheLibraryItself() { lib.Text.shout(lib.Text.probe()); }
}"""
IN = "shop.TillTest#"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    project = Project.built(folder, library=LIB, main={"shop/Till.java": TILL}, tests={"shop/TillTest.java": TILL_TEST})
    project.record()
    return project


def without_junit(project, command, *arguments, **keywords):
    """To follow calls through JUnit's jar would take most of the time."""
    inputs = (CLASSES, "--classpath", LIBRARY, "--recording", project.file)
    return fika(command, *inputs, *arguments, cwd=project.folder, **keywords).stdout


def ask(project, command, *arguments):
    document = json.loads(without_junit(project, command, *arguments, "--format", "json"))
    jsonschema.validate(document, read_json(ROOT / f"share/schemas/{command}.schema.json"))
    return document


def test_every_report_names_the_test_to_extend_and_the_mock(shop, tmp_path):
    files = {kind: tmp_path / f"report.{kind}" for kind in ("markdown", "sarif", "html")}
    options = [word for kind, path in files.items() for word in (f"--{kind}", path)]
    text = shop.fika("analyze", *options, "--sources", "src/main/java", "--output-dir", tmp_path).stdout
    document = read_json(tmp_path / "call_sites.json")
    check("call_sites", document)
    assert {
        site["line"]: (site["reason"], site.get("test"), site.get("nearestTest")) for site in document["callSites"]
    } == {
        4: ("received", IN + "labels", None),
        6: ("not-called", None, IN + "counts"),
        8: ("mocked", None, IN + "flushes"),
    }
    records = read_json(tmp_path / "third_party_apis_full_methods.json")["fullMethodsPaths"]
    assert {record["thirdPartyMethod"] for record in records} == {"lib.Text.shout(java.lang.String)", "lib.Sink.take()"}

    assert "receipt()\n      Text.shout(); extend TillTest#counts" in text
    assert "flush()\n      Sink.take() (only reached a mock); extend TillTest#flushes" in text
    assert "| uncovered, only reached a mock | `TillTest#flushes` |" in files["markdown"].read_text()
    message = read_json(files["sarif"])["runs"][0]["results"]
    assert any(f"only reached a mock. The test to extend is {IN}flushes." in one["message"]["text"] for one in message)
    assert IN + "flushes" in files["html"].read_text()


def test_a_failed_gate_names_the_test_to_extend(shop, tmp_path):
    options = ("--fail-under", "100", "--sites-only", "--output-dir", tmp_path, "--format", "json")
    done = shop.fika("analyze", *options, status=1)
    assert f"is uncovered (mocked); extend {IN}flushes" in done.stderr
    sites = json.loads(done.stdout)["gates"]["failUnder"]["callSites"]
    assert {site["nearestTest"] for site in sites} == {IN + "counts", IN + "flushes"}


def test_why_tells_what_ran_below_the_project_from_what_a_test_called(shop):
    results = ask(shop, "why", "--method", "lib.*")["results"]
    found = {
        one["method"].split("(")[0]: (one["evidence"], one.get("test"), one.get("ranBelowProject")) for one in results
    }
    assert found["lib.Inner.wrap"] == ("executed", IN + "labels", True)
    assert found["lib.Text.shout"] == ("executed", IN + "usesTheLibraryItself", False)
    assert found["lib.Text.probe"] == ("executed", IN + "usesTheLibraryItself", False)
    assert found["lib.Inner.blank"] == found["lib.Sink.take"] == ("reachable", None, None)
    assert found["lib.Text.idle"] == ("no-path", None, None)
    assert f"it ran below the project's code, in {IN}labels" in without_junit(shop, "why", "--method", "Inner.wrap")


def test_a_method_that_only_tests_lead_to_is_executed_and_does_not_affect_the_product(shop, tmp_path):
    (tmp_path / "list.txt").write_text("A-1 lib.Text.probe\nA-2 lib.Text.shout\n")
    options = ("--advisories", tmp_path / "list.txt", "--openvex", tmp_path / "vex.json")
    project = shop.copy_to(tmp_path / "p")
    (project.folder / "build.gradle").touch()
    text = fika("why", ".", "--classpath", LIBRARY, *options, cwd=project.folder).stdout
    assert "lib.Text.probe: executed, but only for the tests" in text
    probe, shout = read_json(tmp_path / "vex.json")["statements"]
    assert probe["status"] == "not_affected" and IN + "usesTheLibraryItself" in probe["status_notes"]
    assert shout["status"] == "affected" and "never below the project's code" in shout["status_notes"]


@pytest.fixture(scope="module")
def other_version():
    edits = {"lib/Inner.java": INNER.replace('"<"', '"["').replace('"blank"', '"empty"')}
    edits["lib/Sink.java"] = LIB["lib/Sink.java"].replace("Thread.yield()", "System.gc()")
    return compiled(LIB | edits, "-g", "--release", "8") / "classes.jar"


@pytest.mark.parametrize("recorded", ["old", "new"])
def test_upgrade_calls_tested_only_what_ran_in_either_version(shop, other_version, tmp_path, recorded):
    old, new = (LIBRARY, other_version) if recorded == "old" else (other_version, LIBRARY)
    options = ("--old", old, "--new", new)
    document = ask(shop, "upgrade", *options, "--markdown", tmp_path / "upgrade.md")
    labels = [IN + "labels", IN + "labelsTwice"]
    assert {change["method"]: (change["tested"], change["tests"]) for change in document["changes"]} == {
        "lib.Inner.wrap(java.lang.String)": (True, labels),
        "lib.Inner.blank()": (False, []),
        "lib.Sink.take()": (False, []),
    }
    assert (document["tests"], document["complete"]) == (labels, True)
    text = without_junit(shop, "upgrade", *options, "--fail-on", "untested", status=1)
    assert "Tests to run\n  " + "\n  ".join(labels) in text
    markdown = (tmp_path / "upgrade.md").read_text()
    assert "### 2 changes that no test ran" in markdown and f"| `{IN}labelsTwice` |" in markdown


def test_verify_aims_at_what_the_recording_leaves_untested_and_agrees_with_it(shop, tmp_path):
    bodies = {
        "Covered": 'new Till().label("a");',
        "Fake": "new Till().flush(new lib.Sink() { public void take() {} });",
        "Real": "new Till().flush(new lib.Sink());",
    }
    test = "package shop; class %s { @org.junit.jupiter.api.Test void run() { %s } }"
    write_files(tmp_path / "s", {f"shop/{name}.java": test % (name, body) for name, body in bodies.items()})
    shop.fika("verify", "--scenarios", tmp_path / "s", "--output-dir", tmp_path)
    scenarios = read_json(tmp_path / "verification.json")["scenarios"]
    assert [one["result"] == "proven" for one in scenarios] == [False, False, True]
    assert "stand-in" in json.dumps(scenarios[1])


@pytest.mark.slow
def test_the_recording_covers_what_generate_proves(shop, tmp_path):
    project = shop.copy_to(tmp_path)
    project.record()
    project.fika("generate", "--seed", "1", "--time-limit", "20", "--output-dir", "out")
    written = {f"src/test/java/{name}": text for name, text in files_below(tmp_path / "out/scenarios").items()}
    assert written and not any(b".label(" in text for text in written.values())
    project.compile(written)
    project.record()
    tests = {site["line"]: site.get("test", "") for site in project.analyze().sites}
    assert tests[4].startswith(IN) and "FikaTest#" in tests[6] and "FikaTest#" in tests[8]


@pytest.mark.slow
def test_analyze_from_a_revision_judges_the_calls_of_the_change(shop, tmp_path):
    project = shop.copy_to(tmp_path)
    (tmp_path / "build.gradle").touch()
    (tmp_path / ".gitignore").write_text("build/\nlib/\n")
    for words in ("init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm first"):
        run("git", *words.split(), cwd=tmp_path)
    project.record()
    project.compile({"src/main/java/shop/Till.java": TILL.replace("items < 3", "items < 1")})
    project.record(IN + "counts", IN + "labelsTwice")
    options = ("--classpath", joined(project.libraries), "--from", "HEAD", "--fail-under", "100")
    sites = analyze(".", *options, cwd=tmp_path, output="build/out").sites
    assert [(site["line"], site.get("test")) for site in sites] == [(6, IN + "counts")]


PRICES = """package shop;
public class Prices {
    public static int of(int items) {
        int price = items * 2;
        if (items % 2 == 1)
            price += 1;
        if (items == 1000)
            price = Rebate.of(price);
        return price;
    }
}"""
REBATE = "package shop;\nclass Rebate {\n    static int of(int price) {\n        return price - 10;\n    }\n}"


def price_tests(name, cases):
    methods = "".join(f"@Test void of{n}() {{ assertEquals({price}, Prices.of({n})); }}\n" for n, price in cases)
    imports = "import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;"
    return {f"shop/{name}.java": f"package shop; {imports}\nclass {name} {{\n{methods}}}"}


@pytest.fixture(scope="module")
def prices(tmp_path_factory):
    tests = price_tests("PricesTest", [(n, 2 * n + n % 2) for n in range(100)]) | price_tests(
        "BulkTest", [(1000, 1990)]
    )
    tests["shop/OtherTest.java"] = "package shop; class OtherTest { @org.junit.jupiter.api.Test void idle() {} }"
    main = {"shop/Prices.java": PRICES, "shop/Rebate.java": REBATE}
    project = Project.built(tmp_path_factory.mktemp("prices"), main=main, tests=tests)
    project.record()
    return project


def ranking(project, test, output):
    options = ("--sources", "src/main/java", "--test-classes", TEST_CLASSES, "--test-sources", "src/test/java")
    project.fika("reduce", "--test", test, *options, "--top", "2", "--output-dir", output)
    document = read_json(output / "reduction.json")
    check("reduction", document)
    return document["ranking"]


@pytest.mark.slow
def test_reduce_counts_the_tests_that_a_change_did_not_touch(prices, tmp_path):
    project = prices.copy_to(tmp_path / "p")
    tests = price_tests("PricesTest", [(n, 2 * n + n % 2) for n in range(400)])
    project.compile({f"src/test/java/{name}": text for name, text in tests.items()})
    project.record()
    project.compile({"src/main/java/shop/Rebate.java": REBATE.replace("- 10", "+ 10")})
    found = ranking(project, "shop.BulkTest::of1000", tmp_path)
    # Line 8 is as suspicious as can be, so the sample of its method grows to its bound.
    assert (found["tests"], found["testsNotRun"]) == ({"failed": 1, "passed": 401}, 401 - 256)
    passed = {(line["file"], line["line"]): line["tests"]["passed"] for line in found["keptLines"]}
    assert (passed["shop/Rebate.java", 4], passed["shop/Prices.java", 8], passed["shop/Prices.java", 4]) == (0, 0, 400)


@pytest.mark.slow
def test_reduce_runs_the_tests_for_which_the_recording_is_outdated(prices, tmp_path):
    project = prices.copy_to(tmp_path / "p")
    project.compile({"src/main/java/shop/Prices.java": PRICES.replace("+= 1", "+= 3")})
    found = ranking(project, "shop.PricesTest::of1", tmp_path)
    assert (found["tests"], found["testsNotRun"]) == ({"failed": 50, "passed": 52}, 1)
    assert (found["keptLines"][0]["line"], found["keptLines"][0]["score"]) == (6, 1)


@pytest.mark.slow
def test_reduce_ignores_a_recording_that_does_not_show_why_the_test_fails(tmp_path):
    rebate = REBATE.replace("10;", 'new java.util.Scanner(Rebate.class.getResourceAsStream("/rebate")).nextInt();')
    tests = price_tests("BulkTest", [(1000, 1990)]) | price_tests("PricesTest", [(1000, 1990), (1, 3)])
    project = Project.built(tmp_path / "p", main={"shop/Prices.java": PRICES, "shop/Rebate.java": rebate}, tests=tests)
    resource = project.folder / TEST_CLASSES / "rebate"
    resource.write_text("10")
    project.record()
    resource.write_text("20")
    found = ranking(project, "shop.BulkTest::of1000", tmp_path)
    assert (found["tests"], found["testsNotRun"]) == ({"failed": 2, "passed": 1}, 0)
