"""The connectors of `select`, its filters and `--run`, with the real frameworks and build tools."""

import json
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from harness import QUICK_JVM, java, read_json, tool, write_files
from select_projects import FIXTURES, Checkout, build, built, disconnected, libraries, related
from test_schemas import check

LINKS = FIXTURES / "links-1.json"
FILL, PAY, TIDY, DRILL = (
    f"features/{place}" for place in ("buy.feature:5", "buy.feature:8", "close.feature:3", "close.feature:7")
)
BASKET = {"Basket.java": ("return count", "return -count")}


@pytest.fixture
def web(tmp_path):
    return Checkout.of(built("web"), tmp_path)


@pytest.fixture
def till(tmp_path):
    return Checkout.of(built("till"), tmp_path)


@pytest.mark.parametrize(
    ("edits", "by_class", "by_method"),
    [
        ({"Orders.java": ('"order "', '"no. "')}, "OrdersTest", "OrdersTest#shows"),
        ({"Orders.java": ('"all"', '"none"')}, "OrdersTest", "OrdersTest#lists"),
        ({"Users.java": ("title + name", "name")}, "UsersTest", "UsersTest#shows"),
        ({"ListPricing.java": ('"9"', '"8"')}, "OrdersTest PricingTest", "OrdersTest#creates PricingTest#prices"),
        ({"StockResource.java": ('"level"', '"none"')}, "StockTest", "StockTest#reads"),
        ({"StockResource.java": ('"dropped"', '"kept"')}, "StockTest", "StockTest#drops"),
        ({"LegacyResource.java": ('"stored"', '"lost"')}, "LegacyTest", "LegacyTest"),
    ],
)
def test_requests_are_joined_to_handlers_by_verb_and_template(web, edits, by_class, by_method):
    document = web.change(edits).select()
    assert related(document) == set(by_class.split())
    assert disconnected(document) == {"AnywhereTest": "unknown-request", "CheckoutTest": "unknown-request"}
    assert related(web.select("--level", "method")) == set(by_method.split())


@pytest.mark.parametrize(
    "edits",
    [
        {"Users.java": ('"user "', "null")},
        {"Users.java": ("/users/{name}", "/people/{name}")},
        {"Audit.java": ("public class", "@org.springframework.stereotype.Component public class")},
        {"Guard.java": ('"shop"', "null")},
    ],
    ids=["constructor", "mapping", "former component", "expression"],
)
def test_what_can_break_the_start_selects_all_tests_of_the_application(web, edits):
    assert related(web.change(edits).select()) >= {
        "OrdersTest",
        "UsersTest",
        "PricingTest",
        "AnywhereTest",
        "StockTest",
    }


def test_the_first_format_of_links(web):
    check("links", read_json(LINKS))
    options = ["--links", LINKS, "--level", "method"]
    document = web.change({"ListPricing.java": ('"9"', '"8"')}).select(*options)
    assert related(document) == {"OrdersTest#creates", "PricingTest#prices", "CheckoutTest#pays"}
    assert set(disconnected(document)) == {"AnywhereTest"}
    assert related(web.change({"Audit.java": ('"audit"', '""')}).select(*options)) == {"UsersTest#shows"}
    document = web.change({"sql/stock.sql": "", "deploy/chart.yaml": ""}).select("--links", LINKS)
    assert (related(document), disconnected(document)) == ({"StockTest"}, {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[]", "schemaVersion"),
        ('{"schemaVersion": 2}', "format version 2"),
        ('{"schemaVersion": 1, "link": []}', '"link" is not known'),
        ('{"schemaVersion": 1, "links": [], "links": []}', "is repeated"),
        ('{"schemaVersion": 1, "links": [{"from": "web.Audit"}]}', "link 1: it has nothing"),
        ('{"schemaVersion": 1, "links": [{"from": "web.Audit", "to": [1]}]}', "takes strings"),
        ('{"schemaVersion": 1, "links": [{"from": "web.Audit", "to": "web.Users#gone"}]}', 'no "web.Users#gone"'),
        ('{"schemaVersion": 1, "visits": [{"test": "web.CheckoutTest", "urls": ["cart"]}]}', "not a URL"),
    ],
)
def test_bad_links_are_refused(web, tmp_path, text, cause):
    (tmp_path / "links.json").write_text(text)
    message = web.commit().fika("--links", tmp_path / "links.json", start="HEAD", status=2).stderr
    assert "links.json" in message and cause in message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_links_may_be_saved_by_any_editor(web, tmp_path, encoding):
    (tmp_path / "links.json").write_bytes(("// Ours\n" + LINKS.read_text()).replace("\n", "\r\n").encode(encoding))
    assert web.change({"sql/stock.sql": ""}).select("--links", tmp_path / "links.json") == web.select("--links", LINKS)


@pytest.mark.parametrize(
    ("edits", "scenarios"),
    [
        (BASKET, {FILL}),
        ({"Bank.java": ("return card", "return null")}, {PAY}),
        ({"Door.java": ("true", "false")}, {FILL, PAY}),
        ({"Alarm.java": ("true", "false")}, {PAY, TIDY}),
        ({"close.feature": ("Drill", "Practice")}, {TIDY, DRILL}),
        ({"close.feature": ("  Scenario: Tidy", "# Soon\nScenario: Tidy")}, set()),
        ({"Hooks.java": ("@night and", "@day and")}, {FILL, PAY, TIDY, DRILL}),
        ({"RunCucumberTest.java": ('"till"', '"old"')}, {FILL, PAY, TIDY, DRILL}),
    ],
    ids=["expression", "regex and outline", "background", "hook", "feature", "comment", "tags of a hook", "runner"],
)
def test_scenarios_are_joined_to_their_glue(till, edits, scenarios):
    document = till.change(edits).select("--level", "method")
    check("selection", document)
    assert {test for test in related(document) if ".feature" in test} == scenarios
    assert (document["runners"], disconnected(document)) == (["till.RunCucumberTest"], {})
    assert related(till.select()) >= scenarios


def test_scenarios_that_cannot_be_followed_run_too(till):
    french = "# language: fr\nFonctionnalité: Payer\n  Scénario: Carte\n    Quand I pay by card\n"
    write_files(
        till.project / "src/test/resources",
        {"fr.feature": french, "new.feature": "Feature: F\nScenario: S\nGiven nothing known\n"},
    )
    document = till.change({"Bank.java": ("return card", "return null")}).select()
    assert related(document) == {PAY, "fr.feature", "BankTest"}
    assert disconnected(document) == {"new.feature:2": "undefined-step"}


def ran(folder):
    """The tests that JUnit's XML reports below a folder show to have run."""
    cases = [case for file in folder.rglob("TEST-*.xml") for case in ElementTree.parse(file).iter("testcase")]
    names = "\n".join(case.get("name") for case in cases if case.find("skipped") is None)
    return set(
        re.findall(r"\b(?:fills|clears|refills|stays|pays|Fill|Pay|Example|Tidy|Drill)\b|^\[1\]", names, re.MULTILINE)
    )


def run_tool(*command, cwd):
    options = " ".join(QUICK_JVM)
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | {"JAVA_TOOL_OPTIONS": options}, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("start", "expected"), [("HEAD~", {"fills", "refills", "Fill"}), ("HEAD", set())])
def test_the_console_accepts_the_filter(till, tmp_path, start, expected):
    (tmp_path / "arguments").write_text(
        till.change(BASKET).fika("--level", "method", "--filter", "junit", start=start).stdout
    )
    classpath = f"target/classes:target/test-classes:{libraries()}"
    launcher = "org.junit.platform.console.ConsoleLauncher"
    java(
        "-cp",
        classpath,
        launcher,
        "execute",
        f"@{tmp_path}/arguments",
        "--config=cucumber.glue=till",
        f"--reports-dir={tmp_path}/reports",
        cwd=till.project,
    )
    assert ran(tmp_path / "reports") == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "edits", "expected"),
    [
        ("surefire", BASKET, {"fills", "refills", "Fill"}),
        ("surefire", {}, set()),
        ("surefire-excludes", {"BasketTest.java": ("fill(1)", "fill(2)")}, {"fills", "clears", "refills", "stays"}),
        ("surefire-excludes", {}, set()),
    ],
)
def test_maven_accepts_the_filter(till, tmp_path, kind, edits, expected):
    text = till.change(edits).fika("--level", "method", "--filter", kind).stdout
    (tmp_path / "excludes").write_text(text)
    arguments = text.split() if kind == "surefire" else [f"-Dsurefire.excludesFile={tmp_path}/excludes"]
    run_tool("mvn", "-B", "-q", "surefire:test", *arguments, cwd=till.project)
    assert ran(till.project / "target") == expected


@pytest.mark.slow
@pytest.mark.parametrize(("start", "expected"), [("HEAD~", {"[1]", "refills", "Fill"}), ("HEAD", set())])
def test_gradle_accepts_the_filter(till, tmp_path, start, expected):
    (tmp_path / "selected.gradle").write_text(
        till.change(BASKET).fika("--level", "method", "--filter", "gradle", start=start).stdout
    )
    script = f"""
        apply plugin: 'jvm-toolchains'
        tasks.register('test', Test) {{
            useJUnitPlatform()
            testClassesDirs = files('target/test-classes')
            classpath = files('target/classes', 'target/test-classes') + files('{libraries()}'.split(':'))
            binaryResultsDirectory = file('build/binary')
            reports.junitXml.outputLocation = file('build/reports')
            reports.html.outputLocation = file('build/html')
        }}
    """
    write_files(till.project, {"build.gradle": script, "settings.gradle": ""})
    run_tool(
        tool("gradle") / "bin/gradle",
        "--no-daemon",
        "--offline",
        "-q",
        "-I",
        tmp_path / "selected.gradle",
        "test",
        cwd=till.project,
    )
    assert ran(till.project / "build") == expected


@pytest.mark.slow
@pytest.mark.parametrize(("name", "passed"), [("shop", 24), ("web", 6), ("till", 10)])
def test_a_run_of_everything_passes(tmp_path, name, passed):
    """So the other tests here are about tests that the frameworks do find, and requests that Spring does serve."""
    checkout = Checkout.of(built(name), tmp_path).change({"./pom.xml": "<project/>"})
    document = checkout.select("--run", "--output-dir", tmp_path / "out")
    check("selection", document)
    assert (document["run"]["passed"], document["run"]["failures"]) == (passed, [])
    assert int(ElementTree.parse(tmp_path / "out/TEST-selected.xml").getroot().get("tests")) >= passed


@pytest.mark.slow
def test_a_run_with_a_failure_exits_with_1(till):
    bank = till.commit().file("Bank.java")
    bank.write_text(bank.read_text().replace("return card", 'return "<\\u0001>"'))
    build(till.project)
    document = json.loads(till.fika("--run", "--format", "json", start="HEAD", status=1).stdout)
    assert [failure["test"] for failure in document["run"]["failures"]] == ["till.BankTest#pays"]
    [failure] = ElementTree.parse(till.project / "TEST-selected.xml").iter("failure")
    assert "<\ufffd>" in failure.get("message") and "BankTest.java" in failure.text


def test_a_scenario_that_nothing_can_run_is_refused(till):
    for name in ("src/test/java/till/RunCucumberTest.java", "target/test-classes/till/RunCucumberTest.class"):
        till.file(name).unlink()
    write_files(till.project, {"specs/cash.feature": "Feature: F\nScenario: S\nWhen I pay with cash\n"})
    assert (
        "no class runs it" in till.change({"Bank.java": ("return card", "return null")}).fika("--run", status=2).stderr
    )


def test_a_run_of_nothing_starts_no_jvm(till):
    shutil.rmtree(till.commit().project / "target/test-classes/features")
    assert till.select("--run", start="HEAD")["run"]["passed"] == 0
    assert ElementTree.parse(till.project / "TEST-selected.xml").getroot().get("tests") == "0"
