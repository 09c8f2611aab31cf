"""The HTML report, used in headless Chromium as a person would."""

import re
from collections import Counter
from urllib.parse import quote

import pytest
from browsing import shown, write_report
from extremes import DEPENDENCY, FILE, METHOD, SOURCE_LINE, write_markup_project
from harness import read_json, tool, write_jar
from playwright.sync_api import expect
from samples import FIXTURES, expectations, sample
from test_modules import namesakes_build

EXPECTED = expectations("idioms")


@pytest.fixture(scope="module")
def report(idioms, tmp_path_factory):
    """Its baseline accepts all but the calls in Paths.java."""
    folder = tmp_path_factory.mktemp("report")
    write_jar(folder / "idle-1.0.jar", {"idle/Unused.class": b""})
    inputs = [idioms / "app.jar", "--classpath", f"{idioms}/acme.jar:idle-1.0.jar", "--baseline", "baseline.json"]
    inputs += ["--jacoco", idioms / "jacoco.exec", "--sources", idioms / "src"]
    write_report(*inputs, "--update-baseline", cwd=folder)
    baseline = folder / "baseline.json"
    baseline.write_text(re.sub(r',\n.*"depot\.Paths\..*\}', "", baseline.read_text()))
    return write_report(*inputs, cwd=folder, status=1)


def link_to(report, file, line):
    sites = read_json(report.parent / "call_sites.json")["callSites"]
    return "#site=" + quote(next(site["id"] for site in sites if (site["file"], site["line"]) == (file, line)))


FAR = next(site for site in EXPECTED if site.details.get("from") in ("Paths.far,Paths.near", "Paths.near,Paths.far"))


def test_the_overview_has_a_bar_for_the_dependency_and_lists_the_unused_one(visit, report):
    page = visit(report)
    count = Counter(site.verdict for site in EXPECTED)
    expect(page.get_by_role("heading", level=2)).to_have_text(
        f"{count['covered']} of {count.total()} calls into dependencies are covered"
    )
    row = page.get_by_role("treeitem", name="acme.jar")
    covered, whole = (row.locator(part).bounding_box()["width"] for part in (".bar > .covered", ".bar"))
    assert covered / whole == pytest.approx(count["covered"] / count.total(), abs=0.02)
    expect(page.locator("h3:text('1 dependency that no call uses') ~ ul")).to_have_text("idle-1.0.jar")
    expect(page.get_by_role("banner")).to_contain_text("Gate failed")


def test_a_link_leads_to_a_site_and_its_paths_with_source(visit, report):
    page = visit(report, link_to(report, FAR.file, FAR.line))
    expect(page.get_by_role("treeitem", selected=True)).to_contain_text(f"Paths.java:{FAR.line}")
    lines = (FIXTURES / "idioms/app" / FAR.file).read_text().splitlines()
    for entry_point in FAR.details["from"].split(","):
        page.get_by_role("button", name=entry_point).click()
        expect(page.locator(".card-head b").first).to_have_text(entry_point + "()")
        expect(page.locator("[aria-busy]")).to_have_count(0)
        marked = page.locator(".here").all()
        assert [row.text_content() for row in marked] == [
            lines[int(row.get_attribute("data-line")) - 1] for row in marked
        ]
        # Each step marks the name of the next.
        methods = [name.split("(")[0] for name in page.locator(".card-head b").all_inner_texts()[1:]] + [FAR.target]
        assert [row.locator("mark").first.inner_text() for row in marked] == [name.split(".")[-1] for name in methods]
    assert "return" in page.locator(".source .keyword").all_inner_texts()
    page.get_by_role("button", name="More").last.click()
    expect(page.locator(".source").last.locator("div")).to_have_count(len(lines))


def test_a_link_from_another_build_says_so(visit, report):
    expect(visit(report, "#site=gone&only=nonsense&hide=x").locator("#detail")).to_contain_text("there is no call gone")


def test_search_and_filters_narrow_the_list_and_survive_a_reload(visit, report):
    page = visit(report)
    page.get_by_role("searchbox").fill("COPIES.java -channel.close")
    wanted = [site for site in EXPECTED if site.file == "depot/Copies.java" and site.target != "Channel.close"]
    assert shown(page) == str(len(wanted))
    page.get_by_role("button", name=re.compile("^Uncovered")).click()
    page.get_by_role("button", name=re.compile("^Unknown")).click(modifiers=["Shift"])
    page.get_by_label("Grouping").select_option("file")
    page.reload()
    expect(page.locator("[aria-level='1']")).to_have_text([re.compile("^Copies.java")])
    expect(page.locator("[aria-level='3']")).to_have_count(sum(site.verdict != "covered" for site in wanted))

    page.get_by_role("link", name="app.jar").click()
    expect(page.get_by_role("searchbox")).to_have_value("")
    page.get_by_label("Kind of call").select_option("new")
    assert shown(page) == str(sum(site.file == "depot/Paths.java" and site.verdict != "covered" for site in EXPECTED))
    page.get_by_role("searchbox").fill("nothing-is-called-so")
    assert shown(page) == "None"


def test_the_keyboard_alone_visits_every_untested_site(visit, report):
    page = visit(report)
    press, selected = page.keyboard.press, page.get_by_role("treeitem", selected=True)
    press("/")
    page.keyboard.type("Paths.java")
    press("Enter")
    expect(selected).to_contain_text("acme.jar")
    press("ArrowLeft")
    expect(page.get_by_role("treeitem")).to_have_count(1)
    press("ArrowRight")
    press("ArrowDown")
    expect(selected).to_have_attribute("aria-level", "2")

    untested = [f"Paths.java:{site.line}" for site in EXPECTED if site.file == FAR.file and site.verdict != "covered"]
    visited = []
    for _ in untested:
        press("n")
        visited.append(selected.locator(".name").inner_text().split()[0])
    assert sorted(visited) == sorted(untested)
    assert "site=" in page.url
    press("Enter")
    expect(page.locator("#detail")).to_be_focused()
    press("Escape")
    expect(page.get_by_role("tree")).to_be_focused()


@pytest.mark.parametrize(("theme", "other"), [("light", "Dark"), ("dark", "Light")])
def test_each_theme_follows_the_system_and_passes_the_rules_of_accessibility(visit, report, theme, other):
    page = visit(report, link_to(report, FAR.file, FAR.line), color_scheme=theme)

    def is_dark():
        return int(re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 100

    def violations():
        found = page.evaluate("axe.run()")["violations"]
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    assert is_dark() == (theme == "dark")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.evaluate(tool("axe.js").read_text())
    assert violations() == []
    page.get_by_role("button", name="Overview").click()
    assert violations() == []
    page.get_by_role("button", name=f"{other} theme").click()
    page.reload()
    assert is_dark() != (theme == "dark")


def test_names_and_source_stay_text(visit, tmp_path):
    def spelled_out(text):
        return text.replace("\x1b", r"\u001b").replace("\u202e", r"\u202e")

    page = visit(write_report(*write_markup_project(tmp_path), cwd=tmp_path), "#q=api")
    assert page.title().startswith("<b>app.jar")
    page.get_by_role("treeitem").last.click()
    expect(page.locator(".here").last).to_have_text(spelled_out(SOURCE_LINE))
    assert page.locator("dd > code").all_text_contents()[:3] == [
        spelled_out(text) for text in (f"lib.Api.{METHOD}(java.lang.String)", DEPENDENCY, f"src/app/{FILE}:3")
    ]
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    page.reload()
    expect(page.get_by_role("treeitem", selected=True)).to_contain_text(spelled_out(FILE))


def test_the_policy_lets_no_other_script_run(browser, report, tmp_path):
    edited = tmp_path / "edited.html"
    edited.write_text(report.read_text().replace("</body>", "<script>document.title = 'ran'</script></body>"))
    page = browser.new_page(offline=True)
    page.goto(edited.as_uri())
    assert page.title() == "app.jar: calls into dependencies"
    page.close()


@pytest.mark.parametrize(
    ("compiler", "options", "words"),
    [
        ("javac", [], "The source was not found"),
        ("javac", ["--sources", FIXTURES / "idioms/app", "--limit", "report-source=1"], "left out"),
        ("no-debug", ["--sources", FIXTURES / "idioms/app"], "no line numbers"),
    ],
)
def test_it_says_why_source_is_lacking(visit, tmp_path, compiler, options, words):
    page = visit(write_report(sample("idioms", compiler) / "app.jar", *options, cwd=tmp_path))
    page.get_by_role("tree").press("n")
    expect(page.locator(".card").last).to_contain_text(words)


def test_a_project_without_sites_has_a_page_too(visit, idioms, tmp_path):
    page = visit(write_report(idioms / "app.jar", "--ignore", "acme", cwd=tmp_path))
    page.get_by_role("tree").press("End")
    expect(page.get_by_role("heading", level=2)).to_have_text("No calls into dependencies")


def test_50000_sites_take_no_more_elements_than_fit_the_window(visit, large_reports):
    report = large_reports[0] / "report.html"
    assert report.stat().st_size < 6_000_000
    page = visit(report)
    assert shown(page) == "50,000"
    page.get_by_role("tree").press("End")
    page.get_by_role("tree").press("n")
    expect(page.get_by_role("treeitem", selected=True)).to_be_in_viewport()
    expect(page.locator(".here").last).to_have_text("lib.Api.call999();")
    assert page.locator("*").count() < 1500
    page.get_by_role("searchbox").fill("part7.java call70(")
    assert shown(page) == "50"


def test_several_modules_can_be_read_apart(visit, report, tmp_path):
    page = visit(write_report(*namesakes_build(), cwd=tmp_path))
    page.get_by_label("Grouping").select_option("module")
    expect(page.get_by_role("treeitem")).to_have_text(
        [re.compile("left.*2 uncovered"), re.compile("right.*2 uncovered")]
    )
    page = visit(tmp_path / "report.html", "#site=" + quote("right:shop/Alike.left()V@2"))
    expect(page.locator("#detail")).to_contain_text('use("right")')
    expect(page.locator("dt:text('Module') + dd")).to_have_text("right")
    expect(visit(report).get_by_label("Grouping")).not_to_contain_text("module")
