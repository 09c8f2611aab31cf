"""`generate --differential`, judged by javac and JUnit's own launcher."""

import json
import os
import pty
import re
import signal
import subprocess
from xml.etree import ElementTree

import pytest
from differential_project import FIXTURE, arguments, built
from harness import BINARY, QUICK_JVM, fika, files_below, javac, read_json, tool
from test_schemas import check

slow = pytest.mark.slow
APPLICATION_EDITS = [
    ("capacity -= 1", "capacity -= 2"),
    ("IllegalArgumentException", "IllegalStateException"),
    ("String currency()", "String money()"),
]


def differential(package, *options, cwd, status=0):
    runs = [] if "--runs" in options else ["--runs", "1"]
    done = fika(*arguments(package, "--differential", *runs, *options), cwd=cwd, status=status)
    check("differential", document := read_json(cwd / "differential.json"))
    return document, done


def failing_tests(folder, *class_path, jvm=()):
    """Runs what is in `folder` there, with nothing to confine it."""
    if not (folder / "classes").exists():
        originals = [built() / "all", tool("junit-console.jar")]
        javac(folder / "differential", folder / "classes", "-cp", ":".join(map(str, originals)))
    entries = ":".join(map(str, ["classes", *class_path]))
    launch = ["-jar", tool("junit-console.jar"), "execute", "-cp", entries, "--scan-classpath", "classes"]
    subprocess.run(["java", *QUICK_JVM, *jvm, *launch, "--reports-dir", "reports"], cwd=folder, capture_output=True)
    cases = ElementTree.parse(folder / "reports/TEST-junit-jupiter.xml").findall("testcase")
    assert len(cases) == read_json(folder / "differential.json")["summary"]["tests"]
    (folder / "reports/TEST-junit-jupiter.xml").unlink()
    return {
        f"{case.get('classname')}#{case.get('name').removesuffix('()')}"
        for case in cases
        if case.find("failure") is not None or case.find("error") is not None
    }


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("changed")
    return folder, *differential("till", "--against", built(*APPLICATION_EDITS) / "till", cwd=folder, status=1)


@slow
def test_the_state_of_each_object_is_asserted(changed):
    folder, document, done = changed
    text = (folder / "differential/till/BasketDifferentialTest.java").read_text()
    assert re.search(
        r"Basket basket = new Basket\(\);\s+assertEquals\(\"\[]\", basket.getNames\(\).toString\(\)\);\s+"
        r"assertEquals\(40, basket.getCapacity\(\)\);.*item.name\);.*basket.add\(item\);.*"
        r"assertEquals\(39, basket.getCapacity\(\)\);",
        text,
        re.DOTALL,
    )
    assert "assertThrows(IllegalArgumentException.class" in str(files_below(folder / "differential"))
    summary = document["summary"]
    assert summary["lines"]["covered"] == summary["lines"]["total"] > 0
    assert summary["branches"] == {"covered": 2, "total": 2}
    assert summary["tests"] <= 16
    assert done.stderr == ""


@slow
def test_a_changed_application_differs_in_the_tests_that_junit_fails(changed):
    folder, document, done = changed
    differences = document["comparison"]["differences"]
    assert failing_tests(folder, built(*APPLICATION_EDITS) / "all") == {one["test"] for one in differences}
    assert {one["call"] for one in differences} - {"till.Basket.getCapacity()"} == {
        "till.Basket.add(till.Item)",
        "till.Item.<init>(java.lang.String, int)",
        "till.Item.currency()",
    }
    assert re.search(r"Basket.add\(Item\), then getCapacity\(\)\n +before  39\n +after   38\n", done.stdout)
    assert "after   throws java.lang.IllegalStateException" in done.stdout
    assert re.search(r'before  "SEK"\n +after   fails: .*currency', done.stdout)


@slow
def test_a_changed_dependency_differs(tmp_path):
    newer = built(("12 : 25", "6 : 25")) / "tax"
    options = ["--class", "till.Item", "--against", newer, "--format", "json"]
    document, done = differential("till", *options, cwd=tmp_path, status=1)
    assert json.loads(done.stdout) == document
    assert [entry["class"] for entry in document["classes"]] == ["till.Item"]
    assert {
        (one["call"], one["before"]["value"], one["after"]["value"]) for one in document["comparison"]["differences"]
    } == {("till.Item.gross(boolean)", "112", "106")}


@slow
def test_a_harmless_change_is_not_passed_while_a_jar_is_missing(tmp_path):
    options = ["--class", "till.Item", "--classpath", "absent.jar", "--against", built(("negative", "low")) / "till"]
    document, done = differential("till", *options, cwd=tmp_path, status=2)
    assert (document["comparison"]["differences"], "so not all was compared" in done.stderr) == ([], True)


@slow
def test_a_shard_passes_with_a_harmless_change_and_leaves_an_edited_file(changed, tmp_path):
    edited = tmp_path / "differential/till/BasketDifferentialTest.java"
    edited.parent.mkdir(parents=True)
    edited.write_text(mine := (changed[0] / edited.relative_to(tmp_path)).read_text() + "// Mine.\n")
    document, done = differential(
        "till", "--shard", "1/2", "--against", built(("negative", "low")) / "till", cwd=tmp_path
    )
    assert "No test differs" in done.stdout
    assert [entry["file"] for entry in document["classes"]] == ["differential/till/Basket_v2DifferentialTest.java"]
    assert edited.read_text() == mine


@slow
def test_nothing_is_asserted_that_can_change_and_no_test_does_harm(tmp_path):
    document, _ = differential("moody", "--runs", "8", cwd=tmp_path)
    text = (tmp_path / "differential/moody/MoodsDifferentialTest.java").read_text()
    methods = set(re.findall(r"public (?:static )?\w+ (\w+)\(", (FIXTURE / "main/moody/Moods.java").read_text()))
    asserted = {name for name in methods if re.search(rf"assert.*\.{name}\(", text)}
    # Called for its own sake it is sound, but it must not be used to look at an object.
    assert text.count(".getTicket()") == text.count("void getTicket")
    assert asserted - {"getTicket"} == {name for name in methods if "steady" in name.lower()}
    assert not re.search(r"greetWith|speakFrench|save|tidy|quit", text)
    assert document["summary"]["unstableValues"] >= 10

    (tmp_path / "precious.txt").write_text("")
    elsewhere = ["-Duser.language=sv", "-Duser.timezone=Asia/Tokyo", "-Dfile.encoding=UTF-16"]
    assert failing_tests(tmp_path, built() / "all", jvm=elsewhere) == set()
    assert [file.name for file in tmp_path.glob("*.txt")] == ["precious.txt"]


@slow
def test_an_interrupt_keeps_what_was_found(tmp_path):
    screen, terminal = pty.openpty()
    command = [BINARY, *map(str, arguments("till", "--differential", "--runs", "1"))]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=terminal, text=True) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"\d runs?|observe|repeat", shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with pytest.raises(OSError, match="Input/output"):  # The terminal is closed.
            while os.read(screen, 4096):
                pass
        assert "when it was interrupted" in process.stdout.read()
    os.close(screen)
    assert process.returncode == 2
    assert read_json(tmp_path / "differential.json")["summary"]["tests"] > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--class", "till.Item"], "Add --differential"),
        (["--differential", "--runs", "0"], "Give 1 or more"),
        (["--differential", "--class", "Item"], "`Item` matches no top-level class"),
        (["--differential", "--strategy", "solver"], "Add another strategy"),
        (["--differential", "--against", "missing.jar"], "missing.jar"),
    ],
)
def test_bad_options_are_refused(options, message, tmp_path):
    assert message in fika(*arguments("till", *options), cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_version_of_something_else_is_refused(tmp_path):
    stderr = fika(*arguments("till", "--differential", "--against", built() / "draw"), cwd=tmp_path, status=2).stderr
    assert "no class of the project or of its class path" in stderr
