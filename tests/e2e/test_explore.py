"""`explore`, as a user runs it. tests/symbolic has the executor's own tests."""

import json
import re

import pytest
from harness import compiled, fika, files_below, java, javac, read_json, tool
from test_schemas import check

SOURCES = {
    "shop/Stock.java": """package shop;

public class Stock {
    public static final class Crate {
        final int units;

        public Crate(int units) {
            this.units = units;
        }
    }

    public static int share(Crate[] crates, int at) {
        return 100 / crates[at].units;
    }

    public static String label(int x, int y) {
        for (int round = 0; round < y % 4; round++) x++;
        return describe(x * 31 + y);
    }

    private static String describe(int code) {
        if (code == 9931) {
            return String.valueOf(code);
        }
        return "none";
    }

    private static int sold;

    public static int sell(int units) {
        return units < 0 ? -1 : units == 0 ? sold : ++sold;
    }

    public static boolean cleans(int code, String file) {
        return code == 7 && new java.io.File(file).delete();
    }
}
"""
}


@pytest.fixture(scope="module")
def jar():
    return compiled(SOURCES) / "classes.jar"


def passed_tests(jar, folder):
    """Runs the written tests with JUnit, which fails if one of them does."""
    console = tool("junit-console.jar")
    javac(folder / "paths", folder / "classes", "-cp", f"{jar}:{console}")
    summary = java("-jar", console, "execute", "-cp", f"{jar}:classes", "--scan-classpath", "classes", cwd=folder)
    return int(re.search(r"(\d+) tests successful", summary)[1])


@pytest.mark.slow
def test_it_finds_the_errors_of_an_array_of_objects_and_each_test_reproduces_its_own(jar, tmp_path):
    done = fika("explore", jar, "--method", "shop.Stock.share(sym#sym)", cwd=tmp_path)
    report = read_json(tmp_path / "exploration.json")
    check("exploration", report)
    [method] = report["methods"]
    findings = [method["paths"][index] for index in method["findings"]]
    assert method["complete"]
    assert {(path["error"], path["exception"], path["at"]["line"]) for path in findings} == {
        ("null-dereference", "java.lang.NullPointerException", 13),
        ("bad-index", "java.lang.ArrayIndexOutOfBoundsException", 13),
        ("division-by-zero", "java.lang.ArithmeticException", 13),
    }
    assert "division by zero at Stock.java:13" in done.stdout
    assert "crates[at].units == 0" in done.stdout

    source = (tmp_path / "paths/shop/StockSharePathsTest.java").read_text()
    for path in findings:
        body = source.partition(f"void {path['test'].partition('#')[2]}(")[2].partition("@Test")[0]
        assert f"assertThrows({path['exception'].rpartition('.')[2]}.class" in body
    assert passed_tests(jar, tmp_path) == len(method["paths"])


@pytest.mark.slow
def test_a_path_that_needs_untouched_static_state_gets_no_test(jar, tmp_path):
    report = json.loads(fika("explore", jar, "--method=Stock.sell", "--format=json", cwd=tmp_path).stdout)
    check("exploration", report)
    paths = report["methods"][0]["paths"]
    assert all(path["confirmed"] for path in paths)
    assert [path["result"] for path in paths if path["test"]] == ["-1"]
    assert sum("once other tests have run" in (path["problem"] or "") for path in paths) == 2
    assert passed_tests(jar, tmp_path) == 1


def test_it_heads_for_a_site_and_gives_the_same_bytes_with_any_jobs(jar, tmp_path):
    options = ["--method", "Stock.label", "--method", "Stock.share", "--towards", "Stock.java:23", "--format", "json"]
    done = fika("explore", jar, *options, "--jobs=2", "--output-dir=two", cwd=tmp_path)
    report = json.loads(done.stdout)
    check("exploration", report)
    [arrival] = [path for path in report["methods"][0]["paths"] if path.get("reachesSite")]
    assert (arrival["confirmed"], arrival["result"]) == (True, '"9931"')
    fika("explore", jar, *options, "--jobs=1", "--output-dir=one", cwd=tmp_path)
    assert files_below(tmp_path / "one") == files_below(tmp_path / "two")


@pytest.mark.slow
def test_a_path_that_would_delete_a_file_gets_no_test(jar, tmp_path):
    (kept := tmp_path / "kept.txt").write_text("kept")
    request = f'Stock.cleans(sym#con="{kept}")'
    report = json.loads(fika("explore", jar, "--method", request, "--format=json", cwd=tmp_path).stdout)
    assert kept.exists()
    [method] = report["methods"]
    assert [path["inputs"][0]["value"] for path in method["paths"]] == ["0"]
    assert any("deletes" in (gap["detail"] or "") for gap in method["gaps"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "Stock.missing"], ", shop.Stock.share(sym:Crate[]#sym:int)"),
        (["--method", "Stock.label(con=x#sym)"], "`x` is no value of the type int"),
        (["--method", "Stock.label", "--method", "shop.Stock.label"], "is named twice"),
        (["--method", "Stock.label", "--bound", "loops=3"], "there is no bound `loops`"),
        (["--method", "Stock.label", "--towards", "Stock.java:2"], "has no code at `Stock.java:2`"),
        (["--method", "Stock.label", "--time-limit", "0"], "--time-limit"),
    ],
)
def test_bad_usage_names_the_remedy_and_writes_nothing(jar, tmp_path, options, message):
    assert message in fika("explore", jar, *options, cwd=tmp_path, status=2).stderr
    assert files_below(tmp_path) == {}


def test_other_commands_do_not_load_the_solver(jar, tmp_path):
    assert "libz3" not in fika("analyze", jar, cwd=tmp_path, env={"LD_DEBUG": "files"}).stderr
    assert "libz3" in fika("explore", jar, "--method=x", cwd=tmp_path, env={"LD_DEBUG": "files"}, status=2).stderr
