"""`select` on a build whose modules have classes of the same names."""

import json
import xml.etree.ElementTree as ET

import pytest
from harness import cached_folder, tool, write_files
from select_projects import POM, Checkout, build
from test_schemas import check

RATE = (
    "package shop;\npublic class Rate {{\n public static final int FEE = {0};\n public int get() {{ return {0}; }}\n}}"
)
RATE_TEST = """package shop;
import static org.junit.Assert.*;
public class RateTest {{
    @org.junit.Test public void {0}() {{ assertEquals({1}, new Rate().get()); }}
    @org.junit.Test public void folder() {{ assertTrue(new java.io.File("").getAbsolutePath().endsWith("/{0}")); }}
    @org.junit.Test public void fee() {{ assertEquals({1}, Rate.FEE); }}
}}"""
# `app` uses `left`, and hides its Rate behind one of its own. So Till, which `left` compiled, gets that of `app`.
MODULES = {
    "left": {
        "src/main/java/shop/Rate.java": RATE.format(1),
        "src/main/java/shop/Till.java": "package shop; class Till { int sum() { return new Rate().get(); } }",
        "src/main/java/shop/Scan.java": 'package shop; class Scan { String where() { return "shop." + this; } }',
        "src/test/java/shop/ScanTest.java": "package shop; public class ScanTest { @org.junit.Test public void a() {"
        "new Scan().where(); } }",
        "src/test/java/shop/RateTest.java": RATE_TEST.format("left", 1),
    },
    "right": {
        "src/main/java/shop/Rate.java": RATE.format(2),
        "src/test/java/shop/RateTest.java": RATE_TEST.format("right", 2),
    },
    "app": {
        "src/main/java/shop/Rate.java": RATE.format(3),
        "src/test/java/shop/TillTest.java": """package shop; public class TillTest {
            @org.junit.Test public void sums() { org.junit.Assert.assertEquals(3, new Till().sum()); } }""",
    },
}
USES_LEFT = "<dependencies><dependency><groupId>g</groupId><artifactId>left</artifactId></dependency></dependencies>"


@pytest.fixture
def checkout(tmp_path):
    junit = str(tool("junit-console.jar"))

    def make(root):
        listed = "".join(f"<module>{name}</module>" for name in MODULES)
        write_files(root, {"pom.xml": POM.format("all", f"<modules>{listed}</modules>"), ".gitignore": "target/"})
        for name, files in MODULES.items():
            write_files(root / name, files | {"pom.xml": POM.format(name, USES_LEFT if name == "app" else "")})
            build(root / name, classpath=f"{root}/left/target/classes:{junit}" if name == "app" else junit)
            (root / name / "target/fika-classpath.txt").write_text(junit)

    return Checkout.of(cached_folder((MODULES, junit), make), tmp_path)


def rate_edit(*modules):
    return {f"{module}/src/main/java/shop/Rate.java": ("return ", "return -") for module in modules}


def selected_in(document, kind="related"):
    check("selection", document)
    return {f"{test['module']} {test['test']}" for test in document[kind]}


def test_a_change_selects_the_namesake_of_its_own_module(checkout):
    document = checkout.change(rate_edit("right")).select()
    assert document["summary"]["testClasses"] == 4
    assert [change["module"] for change in document["changes"]] == ["right"]
    assert selected_in(document) == {"right shop.RateTest"}
    assert document["disconnected"] == document["diagnostics"] == []
    assert selected_in(checkout.select("--level", "method")) == {"right shop.RateTest#right"}
    assert "shop.RateTest in right" in checkout.fika().stdout


def test_a_constant_is_inlined_only_where_its_class_is_meant(checkout):
    checkout.change({"right/src/main/java/shop/Rate.java": ("FEE = 2", "FEE = 9")})
    assert selected_in(checkout.select()) == {"right shop.RateTest"}


@pytest.mark.parametrize(("level", "test"), [("class", "TillTest"), ("method", "TillTest#sums")])
def test_a_class_that_hides_another_affects_the_users_of_that(checkout, level, test):
    selected = selected_in(checkout.change(rate_edit("app")).select("--level", level))
    assert f"app shop.{test}" in selected
    assert not any(name.startswith("right") for name in selected)


def test_a_deleted_class_is_not_taken_for_its_namesake(checkout):
    checkout.commit()
    for path in ("app/src/main/java/shop/Rate.java", "app/target/classes/shop/Rate.class"):
        checkout.file(path).unlink()
    assert "app shop.TillTest" in selected_in(checkout.select(start="LATEST_COMMIT"))


def test_a_class_that_cannot_be_read_makes_its_users_run(checkout):
    checkout.change(rate_edit("right")).file("left/target/classes/shop/Till.class").write_bytes(b"damaged")
    document = checkout.select()
    assert [test["kind"] for test in document["disconnected"] if test["module"] == "app"] == ["unknown-class"]


def test_a_filter_names_a_class_of_several_modules_once_and_whole(checkout):
    checkout.change(rate_edit("right"))
    assert checkout.fika("--filter", "surefire", "--level", "method").stdout.startswith("-Dtest=shop.RateTest ")
    assert "RateTest" not in checkout.fika("--filter", "surefire-excludes").stdout
    checkout.change(rate_edit("left", "right"))
    for kind in ("surefire", "gradle", "junit"):
        assert checkout.fika("--filter", kind).stdout.count("shop.RateTest") == 1


@pytest.mark.slow
def test_each_module_runs_on_its_own_class_path_and_in_its_folder(checkout, tmp_path):
    checkout.change({"./pom.xml": "<project/>"})
    document = json.loads(checkout.fika("--run", "--format", "json", "--output-dir", tmp_path).stdout)
    assert (document["run"]["passed"], document["run"]["failures"]) == (8, [])
    suites = ET.parse(tmp_path / "TEST-selected.xml").getroot()
    assert {(suite.get("group"), suite.get("name")): {case.get("name") for case in suite} for suite in suites} == {
        ("left", "shop.RateTest"): {"left", "folder", "fee"},
        ("left", "shop.ScanTest"): {"a"},
        ("right", "shop.RateTest"): {"right", "folder", "fee"},
        ("app", "shop.TillTest"): {"sums"},
    }
