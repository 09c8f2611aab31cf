"""The Markdown summary, as GitHub's own parser renders it."""

import json
from collections import Counter
from xml.etree import ElementTree

import cmarkgfm
from extremes import DEPENDENCY, FILE, METHOD, write_markup_project
from harness import compiled, fika, write_files
from samples import expectations

LONGEST_COMMENT = 65_536


def rendered(path):
    html = cmarkgfm.github_flavored_markdown_to_html(path.read_text(), options=cmarkgfm.Options.CMARK_OPT_UNSAFE)
    return ElementTree.fromstring(f"<body>{html}</body>")


def rows(table):
    return [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]


def spelled_out(text):
    return text.replace("\x1b", r"\x1b").replace("\u202e", r"\xe2\x80\xae")


def test_it_has_the_totals_and_the_untested_sites(idioms, tmp_path):
    inputs = [idioms / "app.jar", "--classpath", idioms / "acme.jar", "--jacoco", idioms / "jacoco.exec"]
    fika("analyze", *inputs, "--sites-only", "--markdown", "out.md", "--fail-under", "99", cwd=tmp_path, status=1)
    body = rendered(tmp_path / "out.md")
    dependencies, sites = map(rows, body.iter("tbody"))
    count = Counter(site.verdict for site in expectations("idioms"))
    assert [[cell.split()[0] for cell in row] for row in dependencies] == [
        ["acme.jar", *map(str, [count.total(), count["covered"], count["uncovered"], count["unknown"]])]
    ]
    assert len(sites) == min(25, count.total() - count["covered"])
    untested = {
        (f"{site.file}:{site.line}", site.verdict) for site in expectations("idioms") if site.verdict != "covered"
    }
    assert {(row[0], row[3]) for row in sites} <= untested
    assert "Gate failed:" in [element.text for element in body.iter("strong")]


def test_names_stay_text_here_and_on_the_terminal(tmp_path):
    done = fika("analyze", *write_markup_project(tmp_path), "--markdown", "out.md", cwd=tmp_path)
    body = rendered(tmp_path / "out.md")
    [dependency], [site], _ = map(rows, body.iter("tbody"))
    assert dependency[0] == spelled_out(DEPENDENCY)
    assert site[:2] == [spelled_out(f"src/app/{FILE}:3"), spelled_out(f"Api.{METHOD}(String)")]
    assert site[3] == "unknown"
    assert not [child for code in body.iter("code") for child in code]
    assert spelled_out(DEPENDENCY) in done.stdout
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_many_sites_fit_a_comment(large_reports):
    text = (large_reports[0] / "report.md").read_text()
    assert "And 49,975 more." in text
    assert len(text.encode()) < LONGEST_COMMENT


def test_long_names_fit_a_comment(tmp_path):
    count, name = 40, "é" * 2000
    sources = {
        f"p{at}/A.java": f"package p{at}; public class A {{ public static void {name}() {{}} }}" for at in range(count)
    }
    calls = "".join(f"p{at}.A.{name}();" for at in range(count))
    built = compiled(
        {**sources, "app/App.java": f"package app; public class App {{ public void {name}() {{ {calls} }} }}"}
    )
    write_files(tmp_path, {"map.json": json.dumps({f"p{at}": [f"g{at}:{'|' * 2000}:1"] for at in range(count)})})
    fika("analyze", built / "classes/app", "--package-map", "map.json", "--markdown", "out.md", cwd=tmp_path)
    assert (tmp_path / "out.md").stat().st_size < LONGEST_COMMENT
    assert all(rows(table) for table in rendered(tmp_path / "out.md").iter("tbody"))
