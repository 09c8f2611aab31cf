"""share/schemas/ against real output."""

import json
import shutil

import pytest
from harness import ROOT, fika, read_json
from jsonschema import Draft202012Validator
from samples import sample

SCHEMAS = ROOT / "share/schemas"


def closed(schema):
    """Published schemas allow keys that later versions add. Here a key that they do not describe is a fault."""
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return {key: closed(value) for key, value in schema.items()} | closing


def check(name, document):
    Draft202012Validator(closed(read_json(SCHEMAS / f"{name}.schema.json"))).validate(document)


@pytest.mark.parametrize("path", sorted(SCHEMAS.iterdir()), ids=lambda path: path.name)
def test_it_is_a_schema(path):
    Draft202012Validator.check_schema(read_json(path))


@pytest.mark.parametrize(("name", "compiler"), [("idioms", "javac"), ("idioms", "no-debug"), ("reflection", "javac")])
def test_the_files_of_analyze(name, compiler, tmp_path):
    folder = sample(name, compiler)
    inputs = ["analyze", folder / "app.jar", "--jacoco", folder / "jacoco.exec", "--sources", folder / "src"]
    inputs += ["--format", "json", "--limit", "paths=1"]
    check("summary", json.loads(fika(*inputs, "--baseline", "b.json", "--update-baseline", cwd=tmp_path).stdout))
    check("baseline", read_json(tmp_path / "b.json"))
    check("call_sites", read_json(tmp_path / "call_sites.json"))
    check("full_methods", read_json(tmp_path / "third_party_apis_full_methods.json"))

    (tmp_path / "b.json").write_text('{"schemaVersion": 1, "accepted": []}')
    failed = json.loads(fika(*inputs, "--baseline", "b.json", "--fail-under", "99.5", cwd=tmp_path, status=1).stdout)
    assert failed["gates"]["baseline"]["failures"]
    check("summary", failed)


def test_the_files_of_process(idioms, tmp_path):
    shutil.copytree(idioms, tmp_path, dirs_exist_ok=True)
    (tmp_path / "src/depot/Paths.java").unlink()
    (tmp_path / "map.json").write_text('{"acme": ["org.acme:acme:jar:2.1"]}')
    done = fika("process", "-j=app.jar", "-m=map.json", "-s=src", "-c", "jacoco.xml", "--format=json", cwd=tmp_path)
    check("summary", json.loads(done.stdout))
    for name, file in {
        "full_methods": "third_party_apis_full_methods.json",
        "skipped_paths": "third_party_apis_skipped_paths.json",
        "coverage": "coverage.json",
        "call_pairs": "all_third_party_call_pairs_all_third_party_calls.json",
    }.items():
        assert "thirdPartyMethod" in (tmp_path / file).read_text()
        check(name, read_json(tmp_path / file))
