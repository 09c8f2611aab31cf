"""What the summary says to test next, and how much `analyze` writes."""

import json
import re
from collections import defaultdict

import pytest
from harness import analyze, compiled, fika, read_json, write_files
from ranked_project import ranked_project
from test_schemas import check


def test_methods_are_ranked_by_what_a_test_would_gain(tmp_path):
    folder, inputs = ranked_project()
    summary = json.loads(fika("analyze", *inputs, "--output-dir", tmp_path, "--format=json", cwd=folder).stdout)
    check("summary", summary)
    assert [(re.search(r"(\w+)\(", one["caller"])[1], one["gain"]) for one in summary["testNext"]] == [
        ("zones", "untested-library"),
        ("writes", "mocked-effect"),
        ("reads", "mocked"),
        *((name, "uncovered") for name in ("first", "second", "third", "both")),
        ("alarms", "minor"),
        ("main", "minor"),
    ]


def test_each_method_has_its_place_from_the_root_of_the_repository_and_its_calls(tmp_path):
    folder, inputs = ranked_project()
    text = analyze(*inputs, "--sites-only", "--markdown", tmp_path / "a.md", cwd=folder, output=tmp_path).stdout
    rows = text.split("What to test next\n")[1].splitlines()
    assert rows[0] == "  src/main/java/shop/Till.java:6  zones()"
    assert rows[1].startswith("      Cache.make(); no call into cache.jar is tested; extend TillTest#")
    assert rows[3] == "      Store.save() (only reached a mock); extend TillTest#writesMock"
    assert rows[6].endswith("App.java:7  first(), from chain() (leads to 3 untested calls)")
    assert rows[13] == "      Text.trim() 2 times"
    assert "`src/main/java/shop/Till.java:6`" in (tmp_path / "a.md").read_text()

    from_below = ["classes/java/main", "--recording", "fika.recording", "--sources", "../src", "--fail-under", "90"]
    failed = analyze(*from_below, "--classpath", "../lib/*", cwd=folder / "build", output=tmp_path, status=1)
    assert "\n  src/main/java/shop/Till.java:6: " in failed.stderr


@pytest.mark.parametrize(
    ("cwd", "operand", "command"),
    [
        ("my shop", ".", "fika-api-finder record"),
        (".", "my shop", "cd 'my shop' && fika-api-finder record"),
        (".", "my shop/target/classes", "fika-api-finder record -- COMMAND_THAT_RUNS_THE_TESTS"),
    ],
)
def test_without_coverage_it_prints_the_command_that_makes_it(idioms, tmp_path, cwd, operand, command):
    pom = "<project><groupId>g</groupId><artifactId>shop</artifactId><version>1</version></project>"
    paths = (idioms / "classes/depot/Paths.class").read_bytes()
    write_files(tmp_path / "my shop", {"pom.xml": pom, "target/classes/depot/Paths.class": paths})
    text = analyze(operand, "--markdown", tmp_path / "a.md", cwd=tmp_path / cwd, output=tmp_path).stdout
    assert f"run the tests with\n  {command}\n" in text
    assert f"`{command}`" in (tmp_path / "a.md").read_text()
    assert "%" not in text + (tmp_path / "a.md").read_text()
    assert "untested" not in text


def facade():
    """Thirty ways to each of two overloads. The later a name, the fewer its conditions, and `deep` is the longest."""
    lines = [
        f"public void {name}{at:02}(int x) {{ {'if (x > 0) x++; ' * (30 - at)} help({argument}); }}"
        for name, argument in (("number", "x"), ("text", '""'))
        for at in range(29)
    ]
    lines += ["public void deep() { step(); }", 'private void step() { help(1); help(""); }']
    lines += [f"private void help({kind} x) {{ lib.Api.call(); }}" for kind in ("int", "String")]
    source = "package app; public class Facade {\n" + "\n".join(lines) + "\n}"
    library = "package lib; public class Api { public static void call() {} }"
    return compiled({"app/Facade.java": source, "lib/Api.java": library})


def test_the_ten_simplest_paths_are_written_as_they_are_among_all_and_the_rest_counted(tmp_path):
    inputs = [facade() / "classes", "--package", "app", "--sources", facade() / "src"]
    usual = analyze(*inputs, cwd=tmp_path, output="usual")
    whole = analyze(*inputs, "--limit", "paths=1000", cwd=tmp_path, output="whole")
    by_call = defaultdict(list)
    for record in whole.records:
        by_call[record["directCaller"]].append(record)
    assert [len(records) for records in by_call.values()] == [30, 30]
    first_ten = [record for record in whole.records if record in by_call[record["directCaller"]][:10]]
    assert usual.records == [record | {"pathsLeftOut": 20} for record in first_ten]
    assert {int(record["entryPoint"][-7:-5]) for record in usual.records} == set(range(19, 29))
    assert usual.sites == whole.sites
    assert "20 paths with source; --limit paths=1000 adds 40 more" in usual.stdout
    check("full_methods", {"fullMethodsPaths": usual.records})


def test_process_keeps_all(tmp_path):
    write_files(tmp_path, {"map.json": '{"lib": ["g:lib:jar:1"]}'})
    fika("process", "-j", facade() / "classes.jar", "-p=app", "-m=map.json", "-s", facade() / "src", cwd=tmp_path)
    assert len(read_json(tmp_path / "third_party_apis_full_methods.json")["fullMethodsPaths"]) == 60


def test_a_large_project_lists_ten_entry_points_of_each_call_and_counts_the_rest(tmp_path):
    entries = "".join(f"public void entry{at}() {{ help(); }}\n" for at in range(500))
    source = f"package app; public class Wide {{ {entries} void help() {{ {'lib.Api.call();' * 201} }} }}"
    built = compiled(
        {"app/Wide.java": source, "lib/Api.java": "package lib; public class Api { public static void call() {} }"}
    )
    inputs = [built / "classes", "--package", "app", "--sites-only"]
    done = analyze(*inputs, cwd=tmp_path, output=".")
    assert {(len(one["entryPoints"]), one["entryPointsLeftOut"], one["pathsTruncated"]) for one in done.sites} == {
        (10, 490, True)
    }
    check("call_sites", done.document)
    assert len(analyze(*inputs, "--limit", "paths=1000", cwd=tmp_path, output=".").sites[0]["entryPoints"]) == 500
