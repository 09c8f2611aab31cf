"""`verify`, on scenarios that are right and on each kind that only looks right."""

import json
import os
import signal
import subprocess
import time
import zlib
from itertools import product
from pathlib import Path

import pytest
from container import without_landlock
from harness import BINARY, analyze, compiled, fika, read_json, tool, write_files, write_jar
from test_schemas import check

LIBRARY = {
    "lib/Text.java": """package lib;
        public class Text {
            public static String quote(String text) { return '"' + text + '"'; }
            public static void check(int n) { throw new IllegalArgumentException(); }
        }""",
    "lib/Sink.java": "package lib; public interface Sink { void take(); }",
}
PROJECT = {
    "shop/Till.java": """package shop;
import lib.*;
public class Till {
    public String receipt(int items) {
        return line(items);
    }
    private String line(int items) {
        if (items < 3) return "";
        return Text.quote("many");
    }
    public String label() { return Text.quote("label"); }
    public void audit() { Text.check(0); }
    public void flush(Sink sink) { sink.take(); }
    public String both(boolean left) { return left ? Text.quote("l") : Text.quote("r"); }
}"""
}
LINE = "Till_line_Text_quoteFikaTest"


@pytest.fixture(scope="module")
def inputs():
    library = compiled(LIBRARY, "--release", "8") / "classes.jar"
    project = compiled(PROJECT, "-g", "--release", "8", "-cp", str(library))
    return [project / "classes.jar", "--classpath", library, "--sources", project / "src"]


def scenario(name, body, members=""):
    test = f"@org.junit.jupiter.api.Test void run() throws Exception {{ {body} }}"
    return {f"shop/{name}.java": f"package shop;\nclass {name} {{ {members} {test} }}"}


def verify(folder, inputs, files, *options, **settings):
    write_files(folder / "s", files)
    done = fika("verify", *inputs, "--scenarios", "s", *options, cwd=folder, **settings)
    document = read_json(folder / "verification.json")
    check("verification", document)
    return {Path(one["file"]).stem: one for one in document["scenarios"]}, done.stdout


def covered_callers(folder):
    records = read_json(folder / "third_party_apis_full_methods.json")["fullMethodsPaths"]
    return sorted(record["directCaller"] for record in records if record["covered"])


def test_a_filled_in_template_is_proven_and_its_record_covered(inputs, tmp_path):
    records = analyze(*inputs, cwd=tmp_path, output="before").records
    (record,) = (record for record in records if record["directCaller"] == "shop.Till.line(int)")
    files = {f"{LINE}.java": record["testTemplate"].replace("// TODO", "new Till().receipt(3);")}
    files |= scenario("Throws", "new Till().audit();") | scenario("Half", "new Till().both(true);")
    results, text = verify(tmp_path, inputs, files, "--fail-unproven")

    assert results[LINE]["aimedAt"] == record["callSites"]
    assert results["Throws"]["tests"][0]["message"] == "java.lang.IllegalArgumentException"
    assert text.startswith("3 scenarios: 3 proven\nThey prove 3 of 6 untested calls.\n")
    assert covered_callers(tmp_path) == ["shop.Till.audit()", "shop.Till.line(int)"]
    after = read_json(tmp_path / "third_party_apis_full_methods.json")["fullMethodsPaths"]
    assert [record | {"covered": False} for record in after] == records


@pytest.mark.slow
def test_what_proves_nothing(inputs, tmp_path):
    files = {}
    for folder, body in {
        "direct": 'lib.Text.quote("many");',
        "elsewhere": "new Till().label();",
        "short": "new Till().receipt(2);",
        "wrong": "new Till().receipt();",
        "endless": "new Till().receipt(3); for (;;) {}",
    }.items():
        files |= {f"{folder}/{name}": text for name, text in scenario(LINE, body).items()}
    files |= scenario("Fake", "new Till().flush(() -> {});") | scenario("Unnamed", "new Till().receipt(0);")
    halt = 'new Till().receipt(3); Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 3);'
    files |= {f"halts/{name}": text for name, text in scenario(LINE, halt).items()}
    files |= {"Empty.java": "class Empty {}", "shop/package-info.java": "package shop;"}
    _, text = verify(tmp_path, inputs, files, "--test-timeout", "1", "--fail-unproven", status=1)

    quote = "Text.quote(String) at shop/Till.java"
    short = f"run: came to line 8 of Till.line(int), step 2 of 2 towards {quote}:9"
    never = f"run: never entered Till.receipt(int), which leads to {quote}:9"
    for part in [
        "9 scenarios: 0 proven, 7 not reached, 1 does not compile, 1 timed out\n",
        f"s/direct/shop/{LINE}.java: not reached\n  {never}\n",
        f"s/elsewhere/shop/{LINE}.java: not reached\n  run: proved {quote}:11, which is not the call",
        f"s/short/shop/{LINE}.java: not reached\n  {short}\n",
        f"s/shop/Unnamed.java: not reached\n  {short}\n",
        f"s/wrong/shop/{LINE}.java: does not compile\n  wrong/shop/{LINE}.java:2: method receipt in class shop.Till",
        f"s/endless/shop/{LINE}.java: timed out\n",
        "run: Sink.take() at shop/Till.java:13 landed in the stand-in shop.Fake$$Lambda\n",
        f"s/halts/shop/{LINE}.java: not reached\n  run: the JVM exited with status 3\n",
        "s/Empty.java: not reached\n  it has no test method\n",
    ]:
        assert part in text
    assert covered_callers(tmp_path) == ["shop.Till.label()"]


@pytest.mark.slow
def test_the_folders_of_shards_merge_to_the_same_bytes_with_any_jobs(inputs, tmp_path):
    shared = scenario("Label", "new Till().label();")
    write_files(tmp_path / "one", shared | scenario("Both", "new Till().both(true);"))
    write_files(tmp_path / "two", shared | scenario("Both", "new Till().both(false);"))
    (tmp_path / "empty").mkdir()
    command = ["verify", *inputs, "--format", "json", *(f"--scenarios={name}" for name in ("one", "two", "empty"))]
    printed = fika(*command, "--jobs", "3", cwd=tmp_path).stdout
    document = json.loads(printed)

    assert (document["summary"]["scenarios"], document["summary"]["proven"]) == (3, 3)
    assert "scenario-clash" in [diagnostic["code"] for diagnostic in document["diagnostics"]]
    assert covered_callers(tmp_path) == ["shop.Till.both(boolean)", "shop.Till.label()"]
    fika(*command, "--jobs", "1", cwd=tmp_path)
    assert (tmp_path / "verification.json").read_text() == printed


@pytest.mark.slow
def test_a_war_on_jdk_8_with_the_projects_own_junit(inputs, tmp_path):
    classes = inputs[0].parent / "classes/shop/Till.class"
    war = {"WEB-INF/classes/shop/Till.class": classes.read_bytes(), "WEB-INF/lib/lib.jar": inputs[2].read_bytes()}
    options = [write_jar(tmp_path / "app.war", war), "--classpath", tool("junit-console.jar"), "--jdk", tool("jdk8")]
    files = scenario(
        "Five", "till.label();", "Till till; @org.junit.jupiter.api.BeforeEach void f() { till = new Till(); }"
    )
    files["Four.java"] = """public class Four {
        @org.junit.Test(expected = RuntimeException.class) public void run() { new shop.Till().audit(); } }"""
    results, _ = verify(tmp_path, options, files)
    assert [(one["result"], one["tests"][0]["status"]) for one in results.values()] == [("proven", "passed")] * 2


@pytest.mark.slow
def test_tests_that_carry_no_annotation_of_their_own_are_found(inputs, tmp_path):
    jars = ":".join(str(tool(f"{name}.jar")) for name in ("junit3", "testng", "jcommander", "slf4j-api"))
    body = "public void testLabel() { new shop.Till().label(); }"
    base = "abstract class Base extends junit.framework.TestCase {}"
    files = {
        "Three.java": f"public class Three extends Base {{ {body} }} {base}",
        "Ng.java": f"@org.testng.annotations.Test public class Ng {{ {body} }}",
    }
    verify(tmp_path, inputs, files, "--classpath", jars, "--fail-unproven")


@pytest.mark.slow
def test_a_generated_file_is_not_held_to_the_record_of_its_name(inputs, tmp_path):
    ((name, text),) = scenario(LINE, "new Till().label();").items()
    checksum = zlib.crc32(text.encode())
    stamp = f"// Written by fika-api-finder ({checksum:08x}). Once you edit it, it is never overwritten.\n"
    results, _ = verify(tmp_path, inputs, {name: f"{stamp}{text} // Reviewed"}, "--fail-unproven")
    assert results[LINE]["aimedAt"] == []


CALLBACKS = {
    "shop/Job.java": """package shop;
public class Job {
    final Runnable hook = () -> lib.Text.quote("hook");
    public void go(int code) { if (code == 77) { hook.run(); new Step().get(); } }
    public void quit() { lib.Text.quote("bye"); System.exit(1); }
    static class Step extends ThreadLocal<String> { protected String initialValue() { return lib.Text.quote("s"); } }
    public enum Kind {
        A(lib.Text.quote("kind"));
        Kind(String label) {}
        public int rank() { return 1; }
    }
}"""
}


@pytest.mark.slow
def test_a_callback_or_initialiser_counts_only_through_the_api(inputs, tmp_path):
    project = compiled(CALLBACKS, "-g", "--release", "8", "-cp", str(inputs[2])) / "classes.jar"
    field = 'java.lang.reflect.Field f = Job.class.getDeclaredField("hook"); ((Runnable) f.get(new Job())).run();'
    bodies = {
        "Honest": "new Job().go(77);",
        "Constant": "Job.Kind.A.rank();",
        "Reflects": field,
        "Reads": "new Job().hook.run();",
        "Makes": "new Job().go(0); new Job.Step().get();",
        "Exits": "new Job().quit();",
    }
    files = {name: text for each in bodies.items() for name, text in scenario(*each).items()}
    results, _ = verify(tmp_path, [project, *inputs[1:3]], files)
    assert {name for name, one in results.items() if one["result"] == "proven"} == {"Honest", "Constant"}
    assert {one["result"] for one in results.values()} == {"proven", "not reached"}


@pytest.mark.slow
def test_tests_of_an_interface_and_of_a_composed_annotation_are_found(inputs, tmp_path):
    mark, body = "@org.junit.jupiter.api.Test", "void run() { new shop.Till().label(); }"
    kept = "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)"
    files = {
        "Heir.java": f"class Heir implements Contract {{}} interface Contract {{ {mark} default {body} }}",
        "Quick.java": f"class Quick {{ @Fast {body} }} {kept} {mark} @interface Fast {{}}",
    }
    verify(tmp_path, inputs, files, "--classpath", tool("junit-console.jar"), "--fail-unproven")


def test_a_jdk_that_is_older_than_the_project_is_an_error(tmp_path):
    project = compiled({"A.java": "public class A {}"}, "--release", "11") / "classes.jar"
    write_files(tmp_path / "s", scenario("A", ""))
    refusal = fika("verify", project, "--scenarios", "s", "--jdk", tool("jdk8"), cwd=tmp_path, status=2).stderr
    assert "it is Java 8, and the project is compiled for Java 11" in refusal


def processes_naming(text):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if text.encode() in (entry / "cmdline").read_bytes():
                found.append(entry.name)
        except OSError:
            continue
    return found


def wait_until(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "mechanism"), [*product([signal.SIGINT, signal.SIGKILL], ["bubblewrap", "landlock"]), (signal.SIGKILL, "")]
)
def test_no_process_outlives_a_run_and_an_interrupt_keeps_what_is_proven(inputs, tmp_path, stop, mechanism):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    options, leave = ([], '"setsid", "--fork", ') if mechanism else (["--unconfined"], "")
    hang = f"""new ProcessBuilder({leave}"sh", "-c", "sleep 600; : {temporary}").start();
        new java.io.File("hanging").createNewFile(); Thread.sleep(600_000);"""
    write_files(tmp_path / "s", scenario("A", "new Till().label();") | scenario("B", hang))
    command = [BINARY, "verify", *inputs, "--scenarios", "s", "--jobs", "1", "--quiet", *options]
    variables = {**os.environ, "TMPDIR": str(temporary), "FIKA_CONFINEMENT": mechanism}
    with subprocess.Popen(command, cwd=tmp_path, env=variables) as run:
        wait_until(lambda: any("hanging" in files for _, _, files in os.walk(temporary)))
        assert processes_naming(f"sleep 600; : {temporary}")
        run.send_signal(stop)
    wait_until(lambda: not processes_naming(str(temporary)))
    if stop == signal.SIGINT:
        assert run.returncode == 2
        results = [one["result"] for one in read_json(tmp_path / "verification.json")["scenarios"]]
        assert results == ["proven", "not run"]
        assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (None, "bubblewrap is not installed"),
        ("#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1", "does not work here: No permissions"),
        ("#!/bin/sh\n/bin/readlink /proc/self/ns/net", "confines nothing"),
    ],
)
def test_without_confinement_it_refuses_to_run(inputs, tmp_path, program, cause):
    write_files(tmp_path / "s", scenario("A", ""))
    if program:
        write_files(tmp_path, {"bin/bwrap": program})
        (tmp_path / "bin/bwrap").chmod(0o755)
    command = ["verify", *inputs, "--scenarios", "s", "--jdk", tool("jdk25")]
    variables = {"PATH": str(tmp_path / "bin"), "FIKA_CONFINEMENT": ""}
    refusal = fika(*command, cwd=tmp_path, env=variables, status=2, preexec_fn=without_landlock).stderr
    assert cause in refusal
    assert "Landlock does not work here: the kernel was started without it" in refusal
    assert "--unconfined" in refusal
    assert not (tmp_path / "verification.json").exists()


@pytest.mark.slow
def test_unconfined_runs_without_bubblewrap(inputs, tmp_path):
    files = scenario("A", "new Till().label();")
    bare = {"PATH": str(tmp_path), "HOME": str(tmp_path)}
    results, _ = verify(tmp_path, inputs, files, "--unconfined", "--jdk", tool("jdk25"), env=bare)
    assert results["A"]["result"] == "proven"


def test_a_folder_without_scenarios_is_an_error(inputs, tmp_path):
    assert "no such folder" in fika("verify", *inputs, "--scenarios", "s", cwd=tmp_path, status=2).stderr
    assert "no .java file" in fika("verify", *inputs, "--scenarios", ".", cwd=tmp_path, status=2).stderr
    assert "it is a file" in fika("verify", *inputs, "--scenarios", inputs[0], cwd=tmp_path, status=2).stderr


DOORS = {
    "shop/Door.java": """package shop;
public class Door {
    public static void open(boolean really) { if (really) hidden(); }
    static void hidden() { lib.Text.quote("hidden"); }
    public static void run(Runnable task) { task.run(); }
    public static Runnable later(boolean really) { return really ? make() : null; }
    static Runnable make() { return () -> { lib.Text.quote("later"); }; }
}"""
}
HELPERS = {
    "shop/Helper.java": """package shop;
class Helper {
    static Runnable reference() { return Door::hidden; }
    static Runnable lambda() { return () -> Door.hidden(); }
    static void call() { Door.hidden(); }
    static Runnable made() { return Door.make(); }
}""",
    "shop/Honest.java": "package shop; class Honest { static void go() { Door.open(true); Door.later(true).run(); } }",
}


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--test-classes", "--classpath"])
def test_a_compiled_helper_opens_no_back_door(inputs, tmp_path, flag):
    library = inputs[2]
    project = compiled(DOORS, "-g", "--release", "8", "-cp", str(library)) / "classes.jar"
    helpers = compiled(HELPERS, "--release", "8", "-cp", str(project)) / "classes.jar"
    tests = {
        "reference": "Door.run(Helper.reference());",
        "lambda": "Door.run(Helper.lambda());",
        "call": "Door.open(false); Helper.call();",
        "made": "Door.later(false); Helper.made().run();",
        "honest": "Honest.go();",
    }
    members = "".join(f"@org.junit.jupiter.api.Test void {name}() {{ {body} }}" for name, body in tests.items())
    results, _ = verify(tmp_path, [project, "--classpath", library, flag, helpers], scenario("Doors", "", members))
    evidence = {
        test["test"].partition("#")[2]: [site["evidence"] for site in test["callSites"]]
        for test in results["Doors"]["tests"]
    }
    assert evidence == {**{name: ["no-entry-point"] for name in tests}, "honest": ["proven", "proven"], "run": []}


@pytest.mark.slow
def test_a_message_holds_no_name_that_changes_from_run_to_run(inputs, tmp_path):
    body = 'throw new Exception("no " + java.io.File.createTempFile("bill", ".txt") + " for 1234567");'
    results, _ = verify(tmp_path, inputs, scenario("Lost", body))
    assert "java.lang.Exception: no <scratch>/tmp/bill*.txt for 1234567" in json.dumps(results["Lost"])
