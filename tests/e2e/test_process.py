"""`process` against the rules of the original Fika, which are taken from its source."""

import json
import shutil
from pathlib import Path

import pytest
from harness import compiled, fika, files_below, read_json, write_jar

THIRTEEN_KEYS = [
    *("entryPoint", "thirdPartyMethod", "directCaller", "path", "methodSources", "constructors", "fieldDeclarations"),
    *("setters", "imports", "testTemplate", "conditionCount", "callCount", "covered"),
]
PROCESS = ["process", "-j", "app.jar", "-p", "depot", "-m", "map.json", "-s", "src", "-c", "html", "jacoco.xml"]
PAIRS = "all_third_party_call_pairs_all_third_party_calls.json"


@pytest.fixture
def project(idioms, tmp_path):
    folder = Path(shutil.copytree(idioms, tmp_path / "project"))
    (folder / "map.json").write_text('{"acme": ["org.acme:acme:jar:2.1"]}')
    return folder


def files_written_by(arguments, project):
    before = set(files_below(project))
    fika(*arguments, cwd=project)
    return set(files_below(project)) - before


def test_process_writes_the_files_of_the_original(project):
    assert files_written_by([*PROCESS, "-r", "out/x.json"], project) == {
        "out/x_full_methods.json",
        "out/x_skipped_paths.json",
        "coverage.json",
        PAIRS,
    }
    pairs = read_json(project / PAIRS)["callPairs"]
    assert [pair["caller"] for pair in pairs] == sorted(pair["caller"] for pair in pairs)
    covered = {(row["caller"], row["thirdPartyMethod"]): row["covered"] for row in read_json(project / "coverage.json")}
    assert list(covered) == [(pair["caller"], pair["thirdPartyMethod"]) for pair in pairs]
    assert covered["depot.Copies.always(java.lang.String)", "acme.Channel.send(java.lang.String)"] is True
    assert covered["depot.Copies.repeated(boolean)", "acme.Channel.send(java.lang.String)"] is False
    assert read_json(project / "out/x_skipped_paths.json") == {"skippedPaths": []}


@pytest.mark.parametrize("flag", ["-a", "--enable-analysis", "-a=false", "--enable-analysis=false"])
def test_process_can_leave_out_the_analysis(project, flag):
    assert files_written_by([*PROCESS, flag], project) == {"third_party_apis_full_methods.json", PAIRS}


def test_an_explicit_true_keeps_the_analysis(project):
    assert "coverage.json" in files_written_by([*PROCESS, "-a=true"], project)


def test_process_counts_only_mapped_packages(project):
    (project / "map.json").write_text('{"other": ["org.other:other:jar:1"]}')
    fika(*PROCESS, cwd=project)
    assert read_json(project / PAIRS) == {"callPairs": []}


def test_a_path_without_source_moves_to_the_skipped_paths_with_all_its_keys(project):
    def records(name, key):
        return read_json(project / f"third_party_apis_{name}.json")[key]

    command = ("process", "-j=app.jar", "-m=map.json", "-s=src", "-c", "jacoco.xml")
    fika(*command, cwd=project)
    whole = [record["path"] for record in records("full_methods", "fullMethodsPaths")]
    (project / "src/depot/Paths.java").unlink()
    fika(*command, cwd=project)
    skipped = records("skipped_paths", "skippedPaths")
    kept = [record["path"] for record in records("full_methods", "fullMethodsPaths")]
    assert skipped
    assert sorted(kept) == sorted(path for path in whole if not path[0].startswith("depot.Paths."))
    assert sorted(kept + [record["path"] for record in skipped]) == sorted(whole)
    for record in skipped:
        assert list(record)[:13] == THIRTEEN_KEYS
        assert record["methodSources"] == [None] * (len(record["path"]) - 1)


SOURCES = {
    "ink/Pen.java": "package ink; public class Pen { public static class Nib { public void dip() {} } }",
    "ink/Pot.java": "package ink; public class Pot { public static final int FULL = 9; public static void stir() {} }",
    "ink/Blot.java": "package ink; public class Blot {}",
    "ink/classic/Quill.java": "package ink.classic; public class Quill { public static void cut() {} }",
    "paper/Sheet.java": "package paper; public class Sheet { public static void fold() {} }",
    "desk/Lamp.java": "package desk; public class Lamp { public static class Bulb {} }",
    "desk/Desk.java": """package desk;
        import static ink.Pot.stir;
        import ink.*;
        import ink.Blot;
        import java.util.List;
        public class Desk {
            public int write(Pen.Nib nib, List<Lamp> lamps, Lamp.Bulb bulb) { stir(); return Pot.FULL; }
            public Runnable later(Pen.Nib nib) {
                return new Runnable() { public void run() { nib.dip(); } };
            }
            public Object unrelated() { ink.classic.Quill.cut(); paper.Sheet.fold(); return new Blot(); }
        }""",
}


def process_desk(folder, *packages):
    built = compiled(SOURCES)
    classes = files_below(built / "classes")
    write_jar(folder / "desk.jar", {name: data for name, data in classes.items() if name.startswith("desk/")})
    (folder / "map.json").write_text(json.dumps({package: ["org.ink:ink:jar:1"] for package in packages}))
    done = fika("process", "-j=desk.jar", "-p=desk", "-m=map.json", "-s", built / "src", cwd=folder)
    records = read_json(folder / "third_party_apis_full_methods.json")["fullMethodsPaths"]
    return done.stderr, {record["thirdPartyMethod"]: record for record in records}


def test_imports_are_the_bare_names_of_the_classes_that_the_path_uses(tmp_path):
    _, records = process_desk(tmp_path, "ink")
    assert records["ink.Pot.stir()"]["imports"] == ["desk.Lamp.Bulb", "ink.Pen", "ink.Pen.Nib", "ink.Pot"]


def test_anonymous_classes_have_no_number(tmp_path):
    _, records = process_desk(tmp_path, "ink")
    assert records["ink.Pen.Nib.dip()"]["path"] == [
        "desk.Desk.later(ink.Pen.Nib)",
        "desk.Desk.run()",
        "ink.Pen.Nib.dip()",
    ]
    pair = {"caller": "desk.Desk.run()", "thirdPartyMethod": "ink.Pen.Nib.dip()"}
    assert pair in read_json(tmp_path / PAIRS)["callPairs"]
    assert pair | {"covered": False} in read_json(tmp_path / "coverage.json")


def test_called_packages_that_the_map_lacks_are_named(tmp_path):
    warnings, records = process_desk(tmp_path, "ink")
    assert "left out: ink.classic, paper." in warnings
    assert "paper.Sheet.fold()" not in records
    warnings, _ = process_desk(tmp_path, "ink", "ink.classic", "paper")
    assert "map.json" not in warnings


def test_a_key_that_the_preprocessor_mangled_still_counts(tmp_path):
    warnings, records = process_desk(tmp_path, "ink", "ink.classic".replace(".class", ""), "paper")
    assert "ink.classic.Quill.cut()" in records
    assert "ink.classic" in warnings
    assert "left out" not in warnings
