"""`reduce` on real failures. The lines that each result must have are worked out here."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import BINARY, QUICK_JVM, cached_folder, fika, files_below, javac, read_json, run, tool, write_files
from test_schemas import check

FIXTURE = Path(__file__).parent / "fixtures/reduce"
CART = "shop/Cart.java"
slow = pytest.mark.slow


def libraries():
    return f"{tool('junit-console.jar')}:{tool('commons-lang3-3.11.jar')}"


def build(folder):
    javac(folder / "main", folder / "classes", "-g", "-cp", libraries())
    javac(folder / "test", folder / "test-classes", "-g", "-cp", f"{folder / 'classes'}:{libraries()}")


@pytest.fixture
def project(tmp_path):
    def make(folder):
        shutil.copytree(FIXTURE, folder)
        build(folder)

    return shutil.copytree(cached_folder(files_below(FIXTURE), make), tmp_path / "project")


def arguments(test, *options):
    inputs = ["classes", "--sources", "main", "--test-classes", "test-classes", "--test-sources", "test"]
    jobs = [] if "--jobs" in options else ["--jobs", "1"]
    output = [] if "--output-dir" in options else ["--output-dir", "../out"]
    return ["reduce", *inputs, "--classpath", libraries(), *output, "--test", test, *jobs, *options]


def reduce(project, test, *options):
    """Also checks what must hold of every run."""
    before = files_below(project)
    done = fika(*arguments(test, *options), cwd=project)
    assert files_below(project) == before
    document = read_json(project.parent / "out/reduction.json")
    check("reduction", document)
    for file in document["files"]:
        lines = (project / file["source"]).read_bytes().splitlines(keepends=True)
        kept = b"".join(lines[number - 1] for number in file["keptLines"])
        assert (project.parent / "out" / file["reduced"]).read_bytes() == kept
    return document, done.stdout


def kept_code(project, file=CART):
    return [line.split("//")[0].strip() for line in (project.parent / "out/reduced" / file).read_text().splitlines()]


def line_of(text):
    return next(at for at, line in enumerate((FIXTURE / "main" / CART).read_text().splitlines(), 1) if text in line)


CART_BUT_FOR_BODIES = """package shop; {imports} public class Cart {{ {fields}
    public void add(int cents) {{ {add} }} public int average() {{ {average} }}
    public int total() {{ {total} }} public String label(String name) {{ {label} }} }}"""
LISTS = "import java.util.ArrayList; import java.util.List;"
LANG = "import org.apache.commons.lang3.StringUtils;"
# Each method that a test calls has to stay, with a `return` and all that this needs.
AS_NEEDED_TO_COMPILE = {
    "imports": f"{LISTS} {LANG}",
    "fields": "private final List<Integer> prices = new ArrayList<>();",
    "add": "",
    "average": "int sum = 0; return sum / prices.size();",
    "total": "int sum = 0; return sum;",
    "label": "String shown = name.trim(); return StringUtils.abbreviate(shown, 2);",
}
NEEDED_TO_FAIL = {
    "exception": {},
    "library": {},
    # The loop's one round and the `if` around the fault are both unwrapped.
    "assertion": {
        "add": "prices.add(cents);",
        "total": "int sum = 0; int at = 0; sum += prices.get(at); sum += Fees.SHIPPING * 2; return sum;",
    },
}
HEADINGS = {
    ("exception", 4): "java.lang.ArithmeticException: / by zero",
    ("exception", 5): "java.lang.ArithmeticException: / by zero",
    ("assertion", 4): "java.lang.AssertionError: expected:<108> but was:<116>",
    ("assertion", 5): "org.opentest4j.AssertionFailedError: expected: <108> but was: <116>",
    ("library", 4): "java.lang.IllegalArgumentException: Minimum abbreviation width is 4",
    ("library", 5): "java.lang.IllegalArgumentException: Minimum abbreviation width is 4",
}


@pytest.mark.parametrize(
    ("kind", "junit"), [pytest.param(*key, marks=[] if key == ("assertion", 4) else [slow]) for key in HEADINGS]
)
def test_a_failure_is_cut_to_the_lines_that_it_needs(project, kind, junit):
    jobs = ["--jobs", "2"] if (kind, junit) == ("assertion", 4) else []
    document, _ = reduce(project, f"shop.Cart{junit}Test::{kind}", "--files", "Cart.java", *jobs)
    expected = CART_BUT_FOR_BODIES.format(**AS_NEEDED_TO_COMPILE | NEEDED_TO_FAIL[kind])
    assert " ".join(kept_code(project)).split() == expected.split()
    assert line_of(f"{kind} fault") in document["files"][0]["keptLines"]
    heading, *frames = document["failure"].strip().splitlines()
    assert heading == HEADINGS[kind, junit]
    assert frames[-1].startswith(f"\tat shop.Cart{junit}Test.{kind}(")
    assert (document["minimal"], document["ending"], document["ranking"]) == (True, "finished", None)


def junit_output(project, test):
    command = ["java", *QUICK_JVM, "-cp", f"classes:test-classes:{libraries()}", "org.junit.runner.JUnitCore", test]
    return subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=120).stdout


@slow
def test_heuristic_1_keeps_line_numbers_and_a_message_file_gives_the_failure(project):
    trace = re.search(r"\) exception\(\S+\n(.*\n(?:\tat .*\n)+)", junit_output(project, "shop.Cart4Test"))[1]
    other = "--- shop.Cart4Test::library\njava.lang.Error\n"
    write_files(project, {"failing_tests": f"{other}--- shop.Cart4Test::exception\n{trace}"})
    options = ["--files", "shop.Cart", "--heuristic", "1", "--expected-failure", "failing_tests"]
    document, _ = reduce(project, "shop.Cart4Test#exception", *options)
    fault = line_of("exception fault")
    assert document["files"][0]["keptLines"][:fault] == list(range(1, fault + 1))
    assert "private boolean isUnused() {" not in kept_code(project)

    run("git", "apply", "../out/reduction.diff", cwd=project)
    assert (project / "main" / CART).read_bytes() == (project.parent / "out/reduced" / CART).read_bytes()
    build(project)
    assert "\n".join(trace.splitlines()[:3]) in junit_output(project, "shop.Cart4Test")

    stderr = fika(*arguments("shop.Cart4Test::library", *options), cwd=project, status=2).stderr
    assert "failing_tests: by this file it throws java.lang.Error, but when" in stderr


@slow
def test_the_suite_ranks_the_lines_and_jobs_change_nothing(project):
    document, text = reduce(project, "shop.Cart4Test::assertion")
    # Of ten tests, two pass. The two `assertion` tests alone run the fault.
    assert document["ranking"]["tests"] == {"failed": 8, "passed": 2}
    fault = next(line for line in document["ranking"]["keptLines"] if line["line"] == line_of("assertion fault"))
    assert (fault["tests"], fault["score"]) == ({"failed": 2, "passed": 0}, pytest.approx(2 / (8 * 2) ** 0.5))
    assert {line["line"] for line in document["ranking"]["keptLines"]} < set(document["files"][0]["keptLines"])
    assert "sum += Fees.SHIPPING * 2;" in text

    first = files_below(project.parent / "out")
    assert reduce(project, "shop.Cart4Test::assertion", "--top", "1", "--jobs", "2")[1] == text
    assert files_below(project.parent / "out") == first


@slow
def test_a_constant_counts_in_all_that_inlined_it(project):
    """Cart has Rates.POSTAGE by way of Fees. Without `+ 4` the test would fail alike unless both were recompiled."""
    write_files(project, {"ranking.csv": "name;score\nshop$Rates#x():4;0,9\nshop$Cart#total():36;0,2\n"})
    document, _ = reduce(project, "shop.Cart4Test::assertion", "--ranking", "ranking.csv", "--reducer", "lithium")
    assert kept_code(project, "shop/Rates.java") == [
        *["package shop;", "final class Rates {", "static final int POSTAGE = 3", "+ 4", ";", "}"]
    ]
    assert document["ranking"]["keptLines"] == [{"file": "shop/Rates.java", "line": 4, "score": 0.9, "tests": None}]


@slow
def test_a_differential_test_that_a_change_broke(project):
    """`generate --differential` wrote the test, which is not compiled and lies outside the project's folders."""
    source = project / "main" / CART
    source.write_text(source.read_text().replace("SHIPPING * 2", "SHIPPING * 3"))
    javac(project / "main", project / "classes", "-g", "-cp", libraries())
    document, _ = reduce(project, "shop.CartDifferentialTest::total2", "--test-sources", "differential")
    assert document["failure"].startswith("org.opentest4j.AssertionFailedError: expected: <17> but was: <25>")
    assert document["ranking"]["tests"] == {"failed": 8 + 1, "passed": 2 + 6}
    assert "sum += Fees.SHIPPING * 3;" in kept_code(project)
    assert "additions++;" not in kept_code(project)


LOOSE_TEST = '''package shop;\r
// Gr\xf6\xdfe\r
class CartFikaTest {\r
    @org.junit.jupiter.api.Test\r
    void labels() {\r
        new Cart().add(1);\r
        String text = """\r
            gr\xfcn\r
\r
            """;\r
        org.junit.jupiter.api.Assertions.assertEquals("", text + new Cart());\r
    }\r
}'''


@slow
def test_a_test_that_is_not_compiled_yet_and_is_reduced_too(project):
    """Its file is Latin-1 with CRLF, a text block and no last line end, and its message has an identity hash."""
    write_files(project, {"scenarios/shop/CartFikaTest.java": LOOSE_TEST.encode("latin-1")})
    options = ["--files", "CartFikaTest.java,Rates.java", "--encoding", "ISO-8859-1"]
    document, _ = reduce(project, "scenarios/shop/CartFikaTest.java::labels", *options)
    assert document["test"] == "shop.CartFikaTest::labels"
    assert "grün\n\nshop.Cart@" in document["failure"]
    assert document["files"][0]["keptLines"] == [1, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13]
    assert document["files"][1]["keptLines"] == [1, 3, 4, 6, 8]


@slow
@pytest.mark.parametrize("mechanism", ["bubblewrap", "landlock"])
def test_the_users_commands_run_in_a_copy(project, monkeypatch, mechanism):
    """The build compiles only what has no class, so it is right only if the dependents' classes were removed."""
    monkeypatch.setenv("FIKA_CONFINEMENT", mechanism)
    script = f"""
        for source in main/shop/*.java; do
            [ -f "classes/shop/$(basename "$source" .java).class" ] || set -- "$@" "$source"
        done
        javac {" ".join(f"-J{option}" for option in QUICK_JVM)} -proc:none -cp classes:{libraries()} -d classes "$@"
    """
    test = (
        f"java {' '.join(QUICK_JVM)} -cp classes:test-classes:{libraries()} org.junit.runner.JUnitCore shop.Cart4Test"
    )
    commands = ["--compile-command", script, "--test-command", f"{test} > failures; cat failures"]
    document, _ = reduce(project, "shop.Cart4Test::assertion", "--files", "main/shop/Rates.java", *commands)
    assert document["files"][0]["keptLines"] == [1, 3, 4, 5, 6, 8]


@slow
@pytest.mark.parametrize(
    ("test", "frame", "message"),
    [
        ("passes", "shop.Cart4Test.library(Cart4Test.java:9)", "prints no stack trace through this method"),
        ("library", "org.junit.runner.JUnitCore.main(JUnitCore.java:36)", "prints no stack trace through this method"),
        ("library", "shop.Cart4Test.library(Cart4Test.java:9)", "Cart.java: the commands give the same failure even"),
    ],
)
def test_commands_that_do_not_build_and_run_the_test_are_refused(project, test, frame, message):
    command = f"printf 'java.lang.Error\\n\\tat {frame}\\n'"
    options = ["--files", CART, "--test-command", command]
    assert message in fika(*arguments(f"shop.Cart4Test::{test}", *options), cwd=project, status=2).stderr


BEAN = """package shop;
@lombok.Getter
class Bean {
    private int used;
    private int unused;
    private int more;
    public int getUsed() { return used; }
    int sum() { return getUsed() + getMore(); }
}
"""
BEAN_TEST = """package shop;
public class BeanTest {
    @org.junit.Test
    public void fails() { throw new IllegalStateException("is " + new Bean().sum()); }
}
"""


@slow
def test_lombok_runs_in_the_trials(tmp_path):
    project = tmp_path / "project"
    write_files(project, {"main/shop/Bean.java": BEAN, "test/shop/BeanTest.java": BEAN_TEST, "test-classes/.keep": ""})
    javac(project / "main", project / "classes", "-g", "-cp", tool("lombok.jar"))
    document, _ = reduce(project, "shop.BeanTest::fails", "--files", "Bean", "--classpath", tool("lombok.jar"))
    assert document["files"][0]["keptLines"] == [1, 2, 3, 4, 6, 8, 9]


SHAPES = {
    "main/geo/Shape.java": """package geo;
abstract class Shape {
    public String colour() { return "red"; }
    public int corners() {
        return 4;
    }
    public int twice(int n) { return n + n + 1; }
}
""",
    "main/geo/Size.java": """package geo;
record Size(int width, int height) {
    Size {
        assert width > 0;
    }
    public int width() { return width; }
}
""",
    "main/geo/Square.java": "package geo; public class Square extends Shape {}",
    "test/geo/SquareTest.java": """package geo; public class SquareTest {
    @org.junit.Test public void fails() { throw new Error("is " + new Square().twice(new Size(2, 3).width())); } }""",
}


@slow
def test_what_only_a_bridge_calls_and_what_javac_supplies_can_go(tmp_path):
    project = tmp_path / "project"
    write_files(project, {**SHAPES, "test-classes/.keep": ""})
    javac(project / "main", project / "classes", "-g")
    document, _ = reduce(project, "geo.SquareTest::fails", "--files", "Shape,Size")
    assert [file["keptLines"] for file in document["files"]] == [[1, 2, 7, 8], [1, 2, 7]]


MODULES = {
    "pom.xml": "<project><artifactId>all</artifactId><modules><module>a</module><module>b</module></modules></project>",
    **{f"{name}/pom.xml": f"<project><artifactId>{name}</artifactId></project>" for name in "ab"},
    **{f"{name}/src/main/java/{name}/Main.java": f"package {name}; class Main {{}}" for name in "ab"},
    "a/src/test/java/a/FolderTest.java": """package a; public class FolderTest { public static class Inner {
    @org.junit.Test public void fails() { throw new Error("in a: " + new java.io.File("src/main/java/a").exists()); } }
    @org.junit.Test public void fails() { new Inner().fails(); } }""",
}


@slow
@pytest.mark.parametrize("test", ["a.FolderTest.Inner::fails", "a/src/test/java/a/FolderTest.java::fails"])
def test_a_test_runs_in_the_folder_of_its_module(tmp_path, test):
    write_files(tmp_path, MODULES)
    for name in "ab":
        javac(tmp_path / name / "src/main/java", tmp_path / name / "target/classes")
    javac(tmp_path / "a/src/test/java", tmp_path / "a/target/test-classes", "-cp", libraries())
    options = ["--classpath", libraries(), "--test", test, "--files", "a.Main", "--jobs", "1"]
    assert "in a: true" in fika("reduce", ".", *options, cwd=tmp_path).stdout


@slow
def test_a_source_folder_that_an_unused_module_shares_is_still_read(tmp_path):
    shared = "<build><sourceDirectory>../a/src/main/java</sourceDirectory></build>"
    write_files(tmp_path, MODULES | {"b/pom.xml": f"<project><artifactId>b</artifactId>{shared}</project>"})
    for name in "ab":
        javac(tmp_path / "a/src/main/java", tmp_path / name / "target/classes")
    javac(tmp_path / "a/src/test/java", tmp_path / "a/target/test-classes", "-cp", libraries())
    options = ["--classpath", libraries(), "--test", "a.FolderTest::fails", "--files", "a.Main", "--jobs", "1"]
    document = json.loads(fika("reduce", ".", *options, "--format=json", cwd=tmp_path).stdout)
    assert [file["source"] for file in document["files"]] == ["a/src/main/java/a/Main.java"]


def small_project(tmp_path, files):
    folder = tmp_path / "project"
    write_files(folder, files)
    build(folder)
    return folder


def junit4(*assertions):
    tests = (
        f"@org.junit.Test public void t{at}() throws Exception {{ assertEquals({one}); }}"
        for at, one in enumerate(assertions)
    )
    return {"test/p/T.java": f"package p; import static org.junit.Assert.*; public class T {{ {' '.join(tests)} }}"}


MANAGED = """package p;
import java.lang.management.ManagementFactory;
import javax.management.ObjectName;
public class Bean {
    public static int work() throws Exception {
        ObjectName name = new ObjectName("p:type=Bean");
        javax.management.MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        int n = 0;
        System.out.println("noise");
        n += 1;
        n += server.registerMBean(new javax.management.timer.Timer(), name).getClassName().length();
        server.unregisterMBean(name);
        n += 2;
        return n;
    }
}"""


@slow
def test_what_a_trial_leaves_in_the_jvm_does_not_pass_for_minimality(tmp_path):
    project = small_project(tmp_path, {"main/p/Bean.java": MANAGED} | junit4("42, Bean.work()"))
    document, _ = reduce(project, "p.T::t0", "--files", "Bean.java")
    assert document["minimal"] and "noise" not in "".join(kept_code(project, "p/Bean.java"))


RATES = {
    "main/p/Config.java": "package p; public class Config { public static final int[] RATES = {1, 2, 3}; }",
    "main/p/Calc.java": """package p;
public class Calc {
    public static int rate(int at) {
        int rate = Config.RATES[at];
        if (at == 2)
            rate *= 2;
        return rate;
    }
}""",
} | junit4("3, Calc.rate(2)", "1, Calc.rate(0)", "2, Config.RATES[1]")


@slow
def test_a_static_initialiser_counts_for_each_test_that_reads_its_fields(tmp_path):
    _, text = reduce(small_project(tmp_path, RATES), "p.T::t0")
    # One of the three tests that depend on it fails: 1 / sqrt(1 * 3).
    assert "1.000  p/Calc.java:6" in text and "0.577  p/Config.java:1" in text


@slow
def test_it_warns_of_moved_lines_and_of_a_module_descriptor(tmp_path):
    project = small_project(tmp_path, RATES)
    write_files(
        project, {"main/p/Calc.java": "// New\n" + RATES["main/p/Calc.java"], "module/module-info.java": "module m {}"}
    )
    javac(project / "module", project / "classes")
    document, _ = reduce(project, "p.T::t0", "--files", "Calc.java")
    assert {each["code"] for each in document["diagnostics"]} == {"stale-classes", "not-recompiled"}


SAVER = """package p;
import java.nio.file.*;
public class Saver {
    public static int save() throws Exception {
        Path folder = Paths.get(".");
        folder = folder.resolve("target");
        return (int) Files.size(Files.write(folder.resolve("notes.txt"), new byte[1]));
    }
}"""


@slow
@pytest.mark.parametrize("unconfined", [["--unconfined"], []])
def test_trials_without_bubblewrap_run_in_a_copy_of_the_project(tmp_path, monkeypatch, unconfined):
    monkeypatch.setenv("FIKA_CONFINEMENT", "landlock")
    files = {
        "pom.xml": "<project><artifactId>a</artifactId></project>",
        "notes.txt": "mine",
        "src/main/java/p/Saver.java": SAVER,
    }
    project = tmp_path / "project"
    write_files(project, files | {"src/test/java/p/T.java": junit4("3, Saver.save()")["test/p/T.java"]})
    javac(project / "src/main/java", project / "target/classes")
    javac(project / "src/test/java", project / "target/test-classes", "-cp", f"{project}/target/classes:{libraries()}")
    before = files_below(project)
    options = ["--classpath", libraries(), "--test", "p.T::t0", "--files", "Saver.java", "--jobs", "1"]
    fika("reduce", ".", *options, *unconfined, "--output-dir", tmp_path / "out", cwd=project)
    assert 'resolve("target")' not in (tmp_path / "out/reduced/p/Saver.java").read_text()
    assert files_below(project) == before


@slow
def test_a_failure_that_confinement_may_cause_is_said_to_be_so(tmp_path):
    project = tmp_path / "project"
    saver = SAVER.replace('"."', f'"{project}/classes"').replace('"target"', '"p"')
    write_files(project, {"main/p/Saver.java": saver} | junit4("1, Saver.save()"))
    build(project)
    document, _ = reduce(project, "p.T::t0", "--files", "Saver.java")
    assert "confined-failure" in [one["code"] for one in document["diagnostics"]]


SLOW_TEST = """package shop;
public class SlowTest {
    @org.junit.Test
    public void fails() throws Exception {
        Thread.sleep(300);
        new Cart().average();
    }
}"""


@slow
@pytest.mark.parametrize("ending", ["time-limit", "interrupt"])
def test_a_run_that_is_stopped_keeps_what_it_has(project, ending):
    write_files(project, {"test/shop/SlowTest.java": SLOW_TEST})
    command = [BINARY, *arguments("shop.SlowTest::fails", "--files", CART, "--format", "json")]
    if ending == "time-limit":
        output = run(*command, "--time-limit", "1", cwd=project)
    else:
        output = interrupt_after_progress(command, project)
    document = json.loads(output)
    assert (document["ending"], document["minimal"]) == (ending, False)
    assert len(kept_code(project)) == document["linesAfter"]
    original = (project / "main" / CART).read_bytes()
    reduced = (project.parent / "out/reduced" / CART).read_bytes()
    if ending == "time-limit":
        # The four runs that come before any trial sleep for longer than the limit, so no trial may begin.
        assert (document["trials"], reduced) == (0, original)
    else:
        assert document["outcomes"]["accepted"] > 0 and len(reduced) < len(original)


def interrupt_after_progress(command, folder):
    """Progress shows only on a terminal."""
    screen, terminal = pty.openpty()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"reduce: \d+ of \d+ lines left after \d+ trial", shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        output = process.communicate(timeout=120)[0]
    os.close(screen)
    assert process.returncode == 2
    return output


@pytest.mark.parametrize(
    ("test", "options", "message"),
    [
        pytest.param("shop.Cart4Test::passes", [], "there is no failure to reduce: it passes", marks=slow),
        pytest.param("shop.Cart4Test::absent", [], "to reduce: there is no such test", marks=slow),
        pytest.param("shop.OddTest::flaky", [], "it is flaky: first it throws java.lang.IllegalState", marks=slow),
        ("shop.AbsentTest::x", [], "shop.AbsentTest: there is no such test class"),
        ("shop.Cart4Test", [], "it names no method"),
        ("shop.Cart4Test::library", ["--files", "Absent.java"], "Absent.java: no class of the project"),
        ("shop.Cart4Test::library", ["--expected-failure", "main/shop/Fees.java"], "it holds no failure of"),
        ("shop.Cart4Test::library", ["--max", "8"], "Add --reducer lithium"),
        ("shop.Cart4Test::library", ["--reducer", "lithium", "--min", "3"], "3 is not a power of two"),
        ("shop.Cart4Test::library", ["--compile-command", "make"], "Add --test-command"),
        ("shop.Cart4Test::passes", ["--output-dir", f"main/{CART}/out"], "Cart.java: it is no folder that"),
    ],
)
def test_what_cannot_be_reduced_is_refused(project, test, options, message):
    assert message in fika(*arguments(test, *options), cwd=project, status=2).stderr
    assert not (project.parent / "out").exists()


@slow
def test_classes_that_no_longer_fit_their_source_are_refused(project):
    source = project / "main" / CART
    source.write_text(source.read_text().replace("SHIPPING * 2", "SHIPPING"))
    stderr = fika(*arguments("shop.Cart4Test::assertion", "--files", CART), cwd=project, status=2).stderr
    assert "compiled from the sources it passes" in stderr
