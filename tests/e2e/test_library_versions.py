"""`why` and `upgrade` on a Maven build whose modules have different versions of one library, as their POMs say."""

import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest
from harness import ROOT, cached_folder, fika, files_below, read_json, run

PROJECT = Path(__file__).parent / "projects/versions"
TEXT = "org.apache.commons:commons-text"


@pytest.fixture(scope="module")
def project():
    advice = fika("analyze", ".", cwd=PROJECT, status=2).stderr
    flag, extension = re.search(r"(-Dmaven.ext.class.path=)(\S+\.jar)", advice).groups()

    def build(folder):
        run("mvn", "--batch-mode", "--quiet", "compile", flag + extension, cwd=shutil.copytree(PROJECT, folder / "p"))

    return cached_folder((files_below(PROJECT), Path(extension).read_bytes()), build) / "p"


def answer(command, *arguments, cwd):
    document = json.loads(fika(command, ".", *arguments, "--format", "json", cwd=cwd).stdout)
    jsonschema.validate(document, read_json(ROOT / f"share/schemas/{command}.schema.json"))
    return document


def by_jar(document):
    return {each["dependency"]: (each["evidence"], each["scope"], each["modules"]) for each in document["results"]}


def test_a_modules_code_is_answered_for_the_version_of_each_module_that_uses_it(project):
    document = answer("why", "--method", "org.apache.commons.text.WordUtils.capitalize(String)", cwd=project)
    assert by_jar(document) == {
        f"{TEXT}:1.9": ("reachable", "compile", ["core"]),
        f"{TEXT}:1.12.0": ("reachable", "compile", ["app"]),
        f"{TEXT}:1.10.0": ("reachable", "runtime", ["web"]),
    }
    for result in document["results"]:
        assert [step["dependency"] for step in result["path"]] == [None, result["dependency"]]


def test_only_a_version_that_ships_and_is_reached_is_affected(project, tmp_path):
    (tmp_path / "list.txt").write_text(
        "CVE-1 org.apache.commons.text.WordUtils.swapCase\nCVE-2 org.apache.commons.codec.binary.Hex.decodeHex\n"
    )
    document = answer("why", "--advisories", tmp_path / "list.txt", "--openvex", tmp_path / "vex.json", cwd=project)
    assert by_jar(document)[f"{TEXT}:1.9"] == ("no-path", "compile", ["core"])
    assert by_jar(document)["commons-codec:commons-codec:1.19.0"] == ("no-path", "test", ["core"])

    reached, of_tests = read_json(tmp_path / "vex.json")["statements"]
    assert reached["status"] == "affected"
    assert reached["products"][0]["subcomponents"] == [{"@id": "pkg:maven/org.apache.commons/commons-text@1.12.0"}]
    assert (of_tests["status"], of_tests["justification"]) == ("not_affected", "component_not_present")
    assert reached["products"][0]["@id"].startswith("pkg:maven/")
    assert of_tests["products"][0]["subcomponents"] == [{"@id": "pkg:maven/commons-codec/commons-codec@1.19.0"}]


def test_a_dependency_that_only_tests_have_is_said_to_be_theirs(project):
    (query,) = answer("why", "--dependency", "commons-codec:commons-codec", cwd=project)["queries"]
    assert (query["evidence"], query["testOnly"]) == ("no-path", True)


@pytest.mark.parametrize(("old", "module"), [("1.9", "core"), ("1.10.0", "web")])
def test_an_upgrade_concerns_the_module_that_has_the_old_version(project, tmp_path, old, module):
    summary = json.loads(fika("analyze", ".", "--format", "json", "--output-dir", tmp_path, cwd=project).stdout)
    jars = {jar["name"]: jar["path"] for each in summary["modules"] for jar in each["dependencies"]}
    document = answer("upgrade", "--old", jars[f"{TEXT}:{old}"], "--new", jars[f"{TEXT}:1.12.0"], cwd=project)
    assert document["modules"] == [module]
    assert document["summary"]["reachedMethods"] > 0
    assert not any("swapCase" in change["method"] for change in document["changes"])
    assert [each["code"] for each in document["diagnostics"]].count("other-version") == 2
