"""--fail-under and --baseline, on one small project that is edited, compiled and run under JaCoCo again and again."""

import json
import os
import shutil
from pathlib import Path

import pytest
from harness import cached_folder, fika, files_below, java, javac, read_json, tool, write_files, write_jar
from samples import sample

FORMAT_1 = Path(__file__).parent / "fixtures/baselines/version-1.json"
WITH_METHODS = FORMAT_1.with_name("version-1-with-methods.json")

LIBRARY = {
    "lib/Base.java": "package lib; public class Base { protected void flush() {} }",
    "lib/Text.java": """package lib;
        public class Text {
            public static CharSequence trim(String text) { return text; }
            public static String pad(String text) { return text; }
            public static void log(String text) {}
        }""",
}
# A method moves to a superclass, and a result gets a narrower type.
NEXT_LIBRARY = {
    "lib/Root.java": "package lib; public class Root { protected void flush() {} }",
    "lib/Base.java": "package lib; public class Base extends Root {}",
    "lib/Text.java": LIBRARY["lib/Text.java"].replace("CharSequence", "String"),
}

SHOP = """package shop;
import lib.*;
public class Shop extends Base {
    public static void main(String[] arguments) {
        new Shop().tested();
    }
    public void tested() {
        Text.log("tested");
    }
    public void untested(String text) {
        Text.trim(text);
        flush();
    }
    public Runnable lambda(String text) {
        return () -> new Runnable() {
            public void run() { Text.pad(text); }
        }.run();
    }
    public Object local(String text) {
        class Label {
            Label() { Text.pad(text); }
            Runnable print(Label other) { return () -> Text.log(text); }
        }
        return new Label();
    }
    static final Runnable HOOK = new Runnable() {
        public void run() { Text.log("hook"); }
    };
}
"""
# The same calls, on other lines and in another order, with other numbers on lambdas and inner classes.
REFORMATTED = """package shop;

import lib.Base;
import lib.Text;

/** Now with a comment. */
public class Shop extends Base
{
    static final Runnable HOOK = new Runnable() { public void run() { Text.log("hook"); } };

    Object unrelated() { class Label {} Runnable first = () -> {}; return new Object() {}; }

    public Object local(String text) { int captured = text.length();
        class Label { Label() { Text.pad(text + captured); } Runnable print(Label other) { return () -> Text
            .log(text); } }
        return new Label(); }

    public Runnable lambda(String text) { return () -> new Runnable() { public void run() { Text.pad(text); } }.run(); }

    public void untested(String renamed) { flush(); Text.trim(renamed); }

    public void tested() { Text.log("tested"); }

    public static void main(String[] arguments) { new Shop().tested(); }
}
"""


def build(source, library=LIBRARY, version="1.0", compiler="javac"):
    def make(folder):
        write_files(folder / "src", {"shop/Shop.java": source, **library})
        if compiler == "ecj":
            java("-jar", tool("ecj.jar"), "-11", "-g", "-nowarn", "-d", "classes", "src", cwd=folder)
        else:
            javac(folder / "src", folder / "classes", "-g", home=None if compiler == "javac" else tool(compiler))
        agent = f"-javaagent:{tool('jacocoagent.jar')}=destfile=jacoco.exec,includes=shop.*"
        java(agent, "-cp", "classes", "shop.Shop", cwd=folder)
        (folder / "jars").mkdir()
        classes = {f"lib/{name}": content for name, content in files_below(folder / "classes/lib").items()}
        write_jar(folder / f"jars/lib-{version}.jar", classes)
        shutil.rmtree(folder / "classes/lib")

    return cached_folder(("gates", source, library, version, compiler), make)


@pytest.fixture
def gate(tmp_path):
    """Runs `analyze` on a build, in a folder that holds the baseline of SHOP."""
    shutil.copy(FORMAT_1, tmp_path / "baseline.json")

    def run(folder, *options, status=0, jacoco="jacoco.exec"):
        coverage = ["--jacoco", folder / jacoco] if jacoco else []
        inputs = [folder / "classes", "--classpath", folder / "jars/*", *coverage]
        return fika("analyze", *inputs, "--sites-only", *options, cwd=tmp_path, status=status)

    return run


BASELINE = ["--baseline", "baseline.json"]


def named_sites(done):
    return [line.strip() for line in done.stderr.splitlines() if line.startswith("  shop/")]


def test_the_baseline_is_written_in_format_1(gate, tmp_path):
    gate(build(SHOP), "--baseline", "new/baseline.json", "--update-baseline")
    assert (tmp_path / "new/baseline.json").read_bytes() == WITH_METHODS.read_bytes()
    assert read_json(WITH_METHODS)["accepted"] == read_json(FORMAT_1)["accepted"]


@pytest.mark.parametrize(
    "edit",
    [
        pytest.param({"source": SHOP}, id="unchanged"),
        pytest.param({"source": REFORMATTED}, id="reformatted"),
        pytest.param({"source": SHOP, "library": NEXT_LIBRARY, "version": "2.0"}, id="upgraded"),
        pytest.param({"source": SHOP, "compiler": "ecj"}, id="ecj"),
        pytest.param({"source": SHOP, "compiler": "jdk8"}, id="jdk8"),
    ],
)
def test_the_baseline_holds(gate, edit):
    done = gate(build(**edit), *BASELINE)
    assert "Gate passed: no new untested call, and 6 that the baseline accepts\n" in done.stdout


@pytest.mark.parametrize("compiler", ["jdk8", "jdk25", "ecj"])
def test_every_idiom_has_the_same_fingerprint_from_another_compiler(compiler, tmp_path):
    def fingerprints(folder):
        # Without coverage, every site is a result.
        inputs = ["app.jar", "--classpath", "acme.jar", "--output-dir", tmp_path]
        fika("analyze", *inputs, "--sites-only", "--sarif", tmp_path / "x.sarif", cwd=folder)
        return sorted(
            result["partialFingerprints"]["callSite/v1"]
            for result in read_json(tmp_path / "x.sarif")["runs"][0]["results"]
        )

    assert fingerprints(sample("idioms", compiler)) == fingerprints(sample("idioms")) != []


ONE_MORE = SHOP.replace("flush();", 'flush();\n        Text.pad("new");')


def test_one_added_call_fails_the_gate_which_names_it(gate, tmp_path):
    reports = ["--html", "a.html", "--sarif", "a.sarif", "--markdown", "a.md"]
    done = gate(build(ONE_MORE), *BASELINE, *reports, "--quiet", status=1)
    assert done.stdout == ""
    assert done.stderr.startswith("Gate failed: 1 new untested call, and 6 that the baseline accepts\n")
    assert named_sites(done) == [
        "shop/Shop.java:13: lib.Text.pad(java.lang.String) in Shop.untested(String) is uncovered (probe-missed)"
    ]
    assert set(files_below(tmp_path)) == {"baseline.json", "call_sites.json", "a.html", "a.sarif", "a.md"}
    assert (tmp_path / "baseline.json").read_bytes() == FORMAT_1.read_bytes()

    new_calls = (tmp_path / "a.md").read_text().split("### ")[1]
    assert new_calls.count("shop/Shop.java") == new_calls.count("`shop/Shop.java:13`") == 1
    results = read_json(tmp_path / "a.sarif")["runs"][0]["results"]
    assert [result["baselineState"] for result in results] == ["new"] + ["unchanged"] * 6
    assert results[0]["locations"][0]["physicalLocation"]["region"] == {"startLine": 13}


def test_the_json_summary_names_it_too(gate):
    gates = json.loads(gate(build(ONE_MORE), *BASELINE, "--format", "json", status=1).stdout)["gates"]
    assert gates["passed"] is gates["baseline"]["passed"] is False
    [failure] = gates["baseline"]["failures"]
    assert [(site["file"], site["line"]) for site in failure["callSites"]] == [("shop/Shop.java", 13)]


def test_updating_adds_one_line_and_renews_that_of_its_method(gate, tmp_path):
    gate(build(ONE_MORE), *BASELINE, "--update-baseline")
    before, after = (set(path.read_text().splitlines()) for path in (WITH_METHODS, tmp_path / "baseline.json"))
    assert (len(before - after), len(after - before)) == (1, 2)
    gate(build(ONE_MORE), *BASELINE)
    assert "also accepts 1 call now tested or gone" in gate(build(SHOP), *BASELINE).stdout


def test_a_second_call_of_the_same_target_is_new(gate):
    done = gate(build(SHOP.replace("flush();", "flush();\n        Text.trim(text);")), *BASELINE, status=1)
    assert [site.split(": ")[0] for site in named_sites(done)] == ["shop/Shop.java:11", "shop/Shop.java:13"]
    assert all(site.endswith("1 of these 2 is new") for site in named_sites(done))


def test_a_call_that_lost_its_test_is_new_even_if_another_gained_one(gate):
    done = gate(build(SHOP.replace("new Shop().tested()", 'new Shop().untested("")')), *BASELINE, status=1)
    assert [site.split(": ")[0] for site in named_sites(done)] == ["shop/Shop.java:8"]


def test_unknown_counts_as_untested(gate):
    folder = build(SHOP.replace('Text.log("tested");', "java.util.function.Consumer<String> log = Text::log;"))
    assert named_sites(gate(folder, *BASELINE, status=1))[0].endswith("is unknown (reference-created)")
    assert "1 of 8 calls covered" in gate(folder, "--fail-under", "25", status=1).stderr


@pytest.mark.parametrize(("percent", "status"), [("0", 0), ("25", 0), ("25.0%", 0), ("25.000001", 1), ("100", 1)])
def test_fail_under_is_exact(gate, percent, status):
    """Of the eight calls, `super()` and the one in `tested` run."""
    done = gate(build(SHOP), "--fail-under", percent, "--format", "json", status=status)
    assert len(named_sites(done)) == len(json.loads(done.stdout)["gates"]["failUnder"]["callSites"]) == 6 * status


@pytest.mark.parametrize("percent", ["", "101", "-1", "0,8", "1e2", "nan", "8 0", "1.2.3", "99999999999999999999999"])
def test_a_bad_percentage_is_refused(gate, percent):
    assert "--fail-under" in gate(build(SHOP), "--fail-under", percent, status=2).stderr


@pytest.mark.parametrize("options", [BASELINE, [*BASELINE, "--update-baseline"], ["--fail-under", "0"]], ids=" ".join)
@pytest.mark.parametrize("data", ["none", "of another project", "of older classes"])
def test_a_gate_refuses_to_judge_without_coverage(gate, tmp_path, idioms, options, data):
    jacoco = {
        "none": None,
        "of another project": idioms / "jacoco.exec",
        "of older classes": build(REFORMATTED) / "jacoco.exec",
    }
    assert "`fika-api-finder record`" in gate(build(SHOP), *options, jacoco=jacoco[data], status=2).stderr
    assert files_below(tmp_path) == {"baseline.json": FORMAT_1.read_bytes()}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_saved_on_windows_reads_whole(gate, tmp_path, encoding):
    (tmp_path / "baseline.json").write_text(FORMAT_1.read_text(), encoding, newline="\r\n")
    assert "and 6 that the baseline accepts\n" in gate(build(SHOP), *BASELINE).stdout


ENTRY = '{"caller": "a.B.c()", "target": "d.E.f()", "count": 1}'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "there is no such baseline"),
        ("", "is empty"),
        ('{"schemaVersion": 1, "accepted": [', "not valid JSON"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
        ("[]", "it is no baseline"),
        ('{"schemaVersion": 1, "callSites": []}', "it is no baseline"),
        ('{"schemaVersion": 2, "other": {}}', "format version 2"),
        (f'{{"schemaVersion": 1, "accepted": [{ENTRY}, 7]}}', "entry 2 needs"),
        (f'{{"schemaVersion": 1, "accepted": [{ENTRY.replace("1", "-1")}]}}', "entry 1 needs"),
        (f'{{"schemaVersion": 1, "accepted": [{ENTRY}, {ENTRY}]}}', "entry 2 repeats"),
        ('{"schemaVersion": 1, "accepted": [], "methods": [{"caller": "a.B.c()"}]}', "method 1 needs"),
    ],
)
def test_a_bad_baseline_is_refused_with_the_remedy(gate, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.json").write_text(content)
    error = gate(build(SHOP), "--baseline", "bad.json", status=2).stderr
    assert error.startswith("error: bad.json: ")
    assert cause in error
    assert "--update-baseline" in error
    gate(build(SHOP), "--baseline", "bad.json", "--update-baseline")
    gate(build(SHOP), "--baseline", "bad.json")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--update-baseline"], "no baseline is named"),
        (["--baseline", ""], "its value is empty"),
        ([*BASELINE, "--markdown", "./baseline.json"], "named for two purposes"),
        (["--html", "call_sites.json"], "named for two purposes"),
        (["--markdown", "pipe"], "link, pipe or device"),
    ],
)
def test_options_that_would_lose_a_gate_or_a_file_are_refused(gate, tmp_path, options, cause):
    os.mkfifo(tmp_path / "pipe")
    assert cause in gate(build(SHOP), *options, status=2).stderr
    assert files_below(tmp_path) == {"baseline.json": FORMAT_1.read_bytes()}


def twins(tested, *calls):
    """A method that logs each text, of which only `tested` runs."""
    body = "\n".join(f'if (words.length == {0 if text == tested else 9}) lib.Text.log("{text}");' for text in calls)
    return build(f"package shop; public class Shop {{ public static void main(String[] words) {{\n{body}\n}} }}")


@pytest.mark.parametrize(
    ("tested", "calls", "status"),
    [
        pytest.param("a", "ba", 0, id="moved"),
        pytest.param("b", "ab", 1, id="the other call gains the test"),
        pytest.param(None, "a", 1, id="the accepted call is deleted"),
        pytest.param(None, "b", 0, id="the tested call is deleted"),
    ],
)
@pytest.mark.slow
def test_a_call_cannot_lose_its_test_behind_another_of_its_fingerprint(gate, tested, calls, status):
    gate(twins("a", "a", "b"), *BASELINE, "--update-baseline")
    gate(twins(tested, *calls), *BASELINE, status=status)
