"""SARIF, against the standard's schema and the files that it points into."""

import gzip
import shutil
from urllib.parse import unquote

import jsonschema
import pytest
from extremes import FILE, REPORTS, write_markup_project
from harness import compiled, fika, read_json, run, tool, write_jar
from samples import expectations, library, sample


def sarif(*arguments, cwd):
    """The one run of a log that is valid."""
    fika("analyze", *arguments, "--sites-only", "--sarif", "report.sarif", cwd=cwd)
    log = read_json(cwd / "report.sarif")
    jsonschema.validate(log, read_json(tool("sarif-schema.json")))
    [only] = log["runs"]
    return only


def place(location):
    physical = location["physicalLocation"]
    return unquote(physical["artifactLocation"]["uri"]), physical["region"]["startLine"]


def flows(result):
    return [[step["location"] for step in flow["threadFlows"][0]["locations"]] for flow in result.get("codeFlows", [])]


def notifications(log):
    return [note["descriptor"]["id"] for note in log["invocations"][0]["toolExecutionNotifications"]]


def test_each_untested_site_is_a_result_with_a_flow_from_each_entry_point(idioms, tmp_path):
    shutil.copytree(idioms, tmp_path, dirs_exist_ok=True)
    results = sarif("app.jar", "--classpath", "acme.jar", "--jacoco", "jacoco.exec", "--sources", "src", cwd=tmp_path)[
        "results"
    ]
    untested = [site for site in expectations("idioms") if site.verdict != "covered"]
    assert sorted((*place(result["locations"][0]), result["ruleId"]) for result in results) == sorted(
        (f"src/{site.file}", site.line, f"{site.verdict}-dependency-call") for site in untested
    )
    assert len({result["partialFingerprints"]["callSite/v1"] for result in results}) == len(results)

    by_place = {place(result["locations"][0]): result for result in results}
    with_entry_points = [site for site in untested if "from" in site.details]
    assert with_entry_points
    for site in with_entry_points:
        paths = flows(by_place[f"src/{site.file}", site.line])
        entry_points = {path[0]["message"]["text"].partition("(")[0] for path in paths}
        assert entry_points == set(site.details["from"].split(",")) - {""}
        assert all(place(path[-1]) == (f"src/{site.file}", site.line) for path in paths)


def test_a_step_stands_on_the_line_that_leads_on_and_a_long_path_loses_its_middle(tmp_path):
    links = "".join(f"void step{at}() {{ step{at + 1}(); }}\n" for at in range(1200))
    last = "void step1200() { acme.Codec.encode(null); }"
    source = f"public class Chain {{ public void go() {{ step0(); }}\n{links}{last} }}"
    [result] = sarif(compiled({"Chain.java": source}, "-cp", str(library())) / "classes", cwd=tmp_path)["results"]
    [path] = flows(result)
    assert [place(step)[1] for step in path] == [*range(1, 501), *range(703, 1203)]
    assert path[499]["message"]["text"] == "Chain.step498() leads through 202 methods to Chain.step701()"


@pytest.mark.parametrize(
    ("layout", "folder"),
    [("git", "service/src/depot"), ("plain", "src/depot"), ("sources jar", "depot"), ("report", "depot")],
)
def test_locations_are_relative_to_the_repository(idioms, tmp_path, layout, folder):
    project = shutil.copytree(idioms, tmp_path / "repository/service")
    if layout == "git":
        run("git", "init", "-q", tmp_path / "repository")
    write_jar(
        project / "sources.jar", {f"depot/{path.name}": path.read_bytes() for path in project.glob("src/depot/*")}
    )
    sources = {"sources jar": ["--sources", "sources.jar"], "report": []}.get(layout, ["--sources", project / "src"])
    log = sarif("app.jar", "--jacoco", "html", *sources, cwd=project)
    steps = [step for result in log["results"] for path in [result["locations"], *flows(result)] for step in path]
    assert {place(step)[0].rpartition("/")[0] for step in steps} == {folder}
    assert ("sarif-location" in notifications(log)) == (folder == "depot")


def test_classes_without_lines_and_projects_without_sites_are_valid(idioms, tmp_path):
    results = sarif(sample("idioms", "no-debug") / "app.jar", cwd=tmp_path)["results"]
    assert {place(result["locations"][0])[1] for result in results} == {1}
    assert sarif(idioms / "app.jar", "--ignore", "acme", cwd=tmp_path)["results"] == []


def test_names_stay_text(tmp_path):
    [result] = sarif(*write_markup_project(tmp_path), cwd=tmp_path)["results"]
    assert place(result["locations"][0]) == (f"src/app/{FILE}", 3)
    message = result["message"]["text"]
    assert r"\[a\](b)*_{{0}}" in message
    assert message.isprintable()


def test_a_large_project_stays_within_the_limits_of_github(large_reports):
    folder, warnings = large_reports
    content = (folder / "report.sarif").read_bytes()
    assert content.count(b'"ruleId"') == content.count(b'"codeFlows"') == 25_000
    assert "the first 25,000 of 50,000" in warnings
    assert len(gzip.compress(content, 6)) < 10_000_000


def test_any_number_of_threads_writes_the_same_reports(idioms, tmp_path):
    written = []
    for jobs in (1, 5):
        fika("analyze", idioms / "app.jar", "--jacoco", idioms / "html", "--jobs", jobs, *REPORTS, cwd=tmp_path)
        written.append([(tmp_path / name).read_bytes() for name in REPORTS[1::2]])
    assert written[0] == written[1]
