"""That the HTML report keeps the reader's place, in reports of each kind."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pytest
from browsing import shown, write_report
from harness import cached_folder, fika, java, javac, read_json, tool, write_files
from playwright.sync_api import expect
from ranked_project import ranked_project

LONG_NAME = "reconcileOutstandingInvoicesWithTheLedgerOfTheQuarter"
LONG_TYPE = "java.util.concurrent.ScheduledThreadPoolExecutor"


def ten_thousand_calls():
    """Twenty classes with long names. Each makes 500 calls, and a run gets the further the higher its number."""
    methods = "".join(f"public static void {LONG_NAME}{at}({LONG_TYPE} pool, int n) {{}}\n" for at in range(25))
    sources = {f"lib{at}/Api.java": f"package lib{at}; public class Api {{ {methods} }}" for at in range(4)}
    for part in range(20):
        calls = "".join(f"lib{part % 4}.Api.{LONG_NAME}{at}(null, 0);\n" for at in range(25))
        body = "".join(f"public static void {LONG_NAME}{at}() {{\n{calls}}}\n" for at in range(20))
        name = f"QuarterlyInvoiceReconciliationService{part}"
        sources[f"app/{name}.java"] = f"package app; public class {name} {{\n{body}}}"
    runs = "".join(
        f"QuarterlyInvoiceReconciliationService{part}.{LONG_NAME}{at}();" for part in range(20) for at in range(part)
    )
    sources["app/Main.java"] = f"package app; class Main {{ public static void main(String[] words) {{ {runs} }} }}"

    def build(folder):
        write_files(folder / "src", sources)
        javac(folder / "src", folder / "classes", "-g")
        java(f"-javaagent:{tool('jacocoagent.jar')}=includes=app.*", "-cp", "classes", "app.Main", cwd=folder)

    return cached_folder(("ten thousand", sources), build)


@dataclass
class Report:
    path: Path
    query: str
    """It finds a few uncovered calls, in several groups."""

    @property
    def verdicts(self):
        return Counter(site["coverage"] for site in read_json(self.path.with_name("call_sites.json"))["callSites"])


def with_baseline(idioms, folder):
    inputs = [idioms / "app.jar", "--classpath", idioms / "acme.jar", "--jacoco", idioms / "jacoco.exec"]
    inputs += ["--sources", idioms / "src", "--package-map", "map.json", "--baseline", "baseline.json"]
    write_files(folder, {"map.json": '{"acme": ["org.acme.billing.integration:acme-codecs-and-channels:jar:2.1"]}'})
    write_report(*inputs, "--update-baseline", cwd=folder)
    baseline = folder / "baseline.json"
    baseline.write_text(re.sub(r',\n.*"depot\.Paths\..*\}', "", baseline.read_text()))
    return Report(write_report(*inputs, cwd=folder, status=1), "codec.")


def with_unknown_verdicts(idioms, folder):
    """From an XML report, and with no class path to name the dependency."""
    inputs = [idioms / "app.jar", "--jacoco", idioms / "jacoco.xml", "--sources", idioms / "src"]
    report = Report(write_report(*inputs, cwd=folder), "codec.")
    assert report.verdicts["unknown"] > 0
    return report


def with_ten_thousand_calls(_, folder):
    built = ten_thousand_calls()
    libraries = ",".join(f'"lib{at}": ["com.example.accounting:ledger-client-{at}:jar:1.0"]' for at in range(4))
    write_files(folder, {"map.json": f"{{{libraries}}}"})
    inputs = [built / "classes", "--package", "app", "--jacoco", built / "jacoco.exec", "--package-map", "map.json"]
    report = Report(write_report(*inputs, cwd=folder), "quarter19() quarter7(")
    assert report.verdicts.total() == 10_000
    return report


@pytest.fixture(
    scope="module",
    params=[
        with_baseline,
        pytest.param(with_unknown_verdicts, marks=pytest.mark.slow),
        pytest.param(with_ten_thousand_calls, marks=pytest.mark.slow),
    ],
    ids=lambda write: write.__name__,
)
def report(request, idioms, tmp_path_factory):
    return request.param(idioms, tmp_path_factory.mktemp("views"))


def rows(page, level=None):
    return page.locator(f".row[aria-level='{level}']" if level else ".row")


def selected(page):
    return page.get_by_role("treeitem", selected=True)


def chip(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name} "))


def choices(page):
    pressed = page.locator("#verdicts [aria-pressed='true']").all_inner_texts()
    fields = [page.get_by_role("searchbox"), page.get_by_label("Kind of call"), page.get_by_label("Grouping")]
    return [field.input_value() for field in fields], pressed, shown(page)


def test_a_copied_link_opens_the_same_view(visit, report):
    page = visit(report.path, f"#q={quote(report.query)}&hide=covered&only=call&by=file")
    rows(page, 3).first.click()
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    page.get_by_role("button", name="Copy link").click()
    other = visit(report.path, "#" + page.evaluate("window.copied").partition("#")[2])
    assert choices(other) == choices(page)
    assert selected(other).inner_text() == selected(page).inner_text()


def test_a_link_in_the_details_keeps_the_view(visit, report):
    page = visit(report.path, f"#q={quote(report.query)}&hide=covered&only=call&by=file")
    before = choices(page)
    rows(page, 1).first.click()
    link = page.locator("#detail a").first
    place = link.inner_text()
    link.click()
    expect(selected(page)).to_contain_text(place)
    assert choices(page) == before


@pytest.mark.parametrize("level", [1, 2])
def test_a_selected_group_survives_a_reload(visit, report, level):
    page = visit(report.path, f"#q={quote(report.query)}")
    rows(page, level).last.click()
    heading, row = page.get_by_role("heading", level=2).inner_text(), selected(page).inner_text()
    page.reload()
    assert page.get_by_role("heading", level=2).inner_text() == heading
    assert selected(page).inner_text() == row


def test_a_click_counts_although_the_list_scrolls_during_it(visit, report):
    page = visit(report.path)
    rows(page, 1).first.hover()
    page.mouse.down()
    page.get_by_role("tree").dispatch_event("scroll")
    page.mouse.up()
    assert selected(page).count() == 1


@pytest.mark.parametrize("grouping", ["dependency", "file"])
def test_a_name_as_the_list_shows_it_finds_its_rows(visit, report, grouping):
    page = visit(report.path, f"#q={quote(report.query)}&by={grouping}")
    names = [name for level in (1, 2, 3) for name in rows(page, level).locator(".name").all_text_contents()[:4]]
    for name in names:
        page.get_by_role("searchbox").fill(name)
        assert shown(page) != "None", name
    assert len(names) > 3


def test_the_details_of_a_group_follow_the_search(visit, report):
    page = visit(report.path, f"#q={quote(report.query)}&by=file")
    place = rows(page, 3).first.locator(".name").inner_text().split()[0]
    page.get_by_role("searchbox").fill(f"{place} {report.query}")
    count = int(shown(page))
    rows(page, 1).first.click()
    assert sum(map(int, page.locator("#detail .tile b").all_inner_texts())) == count
    assert [text.startswith(place) for text in page.locator("#detail a").all_inner_texts()] == [True] * count


def test_a_chip_shows_its_verdict_alone(visit, report):
    page = visit(report.path)
    for verdict in ("uncovered", "covered", "unknown"):
        chip(page, verdict.capitalize()).click()
        assert shown(page) == (f"{report.verdicts[verdict]:,}" if report.verdicts[verdict] else "None")
    chip(page, "Unknown").click()
    assert shown(page) == f"{report.verdicts.total():,}"


def test_groups_stay_open_when_a_filter_changes(visit, report):
    page = visit(report.path, "#by=file")
    rows(page, 1).first.click()
    rows(page, 2).first.click()

    def open_groups():
        return page.locator("[aria-expanded='true'] .name").all_inner_texts()

    opened = open_groups()
    assert len(opened) == 2
    for _ in range(2):
        chip(page, "Covered").click()
    assert open_groups() == opened
    for field, values in [("Grouping", ["dependency", "file"]), ("Kind of call", ["path", "all"])]:
        for value in values:
            page.get_by_label(field).select_option(value)
        assert open_groups()[:2] == opened


@pytest.mark.parametrize("width", [1280, 840, 375])
def test_a_chosen_call_is_in_view_and_n_goes_on_from_anywhere(visit, report, width):
    page = visit(report.path, f"#q={quote(report.query)}&hide=covered", viewport={"width": width, "height": 667})
    count = shown(page)
    rows(page, 3).first.click()
    title = page.get_by_role("heading", level=2)
    for position in (1, 2, 3):
        assert title.bounding_box()["y"] + title.bounding_box()["height"] <= 667
        assert page.get_by_text(f"{position} of {count}", exact=True).is_visible()
        expect(selected(page)).to_be_in_viewport(ratio=0.9)
        place = selected(page).locator(".name").inner_text().split()[0]
        expect(page.locator("dt:text('Place') + dd")).to_contain_text(place)
        title.click()
        page.keyboard.press("n")
    page.get_by_role("button", name="Previous").click()
    assert page.get_by_text(f"3 of {count}", exact=True).is_visible()


FAULTS_OF_LAYOUT = """() => {
    const faults = [...document.querySelectorAll('html, #detail, .row, .row .name, .entries button, .card-head')]
        .filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => `cut off: ${one.innerText.slice(0, 60)}`);
    const boxes = [...document.querySelectorAll('.row')].map((row) => row.getBoundingClientRect());
    const overlaps = boxes.filter((box, at) => boxes.some((other, index) =>
        index !== at && other.top <= box.top && other.bottom > box.top + 1));
    return [...faults, ...overlaps.map((box) => `overlap at ${box.top}`)];
}"""


@pytest.mark.parametrize("width", [840, 375])
def test_names_are_whole_in_a_narrow_window(visit, report, width):
    page = visit(report.path, f"#q={quote(report.query)}")
    page.set_viewport_size({"width": width, "height": 667})
    for key in ("Home", "End", "PageUp"):
        page.get_by_role("tree").press(key)
        assert page.evaluate(FAULTS_OF_LAYOUT) == []
        expect(selected(page)).to_be_in_viewport(ratio=0.9)


def test_each_thing_has_one_word(visit, report):
    page = visit(report.path, f"#q={quote(report.query)}")
    for row in (None, rows(page, 3).first, rows(page, 1).first):
        if row:
            row.click()
        text = page.evaluate("""() => {
            const copy = document.body.cloneNode(true);
            copy.querySelectorAll('script, noscript, .source').forEach((one) => one.remove());
            return copy.textContent;
        }""")
        assert re.findall(r"(?i)untested|\bsites?\b", text) == []


@pytest.mark.parametrize("address", ["#by=file", "#by=file&q={query}"])
def test_rows_show_the_number_that_they_are_sorted_by(visit, report, address):
    page = visit(report.path, address.format(query=quote(report.query)))
    texts = rows(page, 1).locator(".count").all_inner_texts()
    counts = [int(re.match(r"[\d,]+", text)[0].replace(",", "")) for text in texts if "uncovered" in text]
    assert len(counts) > 1
    assert counts == sorted(counts, reverse=True)
    if "q=" not in address:
        assert sum(counts) == report.verdicts["uncovered"]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder, inputs = ranked_project()
    output = tmp_path_factory.mktemp("recorded")
    fika("analyze", *inputs, "--output-dir", output, "--html", output / "report.html", cwd=folder)
    return output / "report.html"


def test_a_call_lists_its_tests_by_what_they_reached(visit, recorded):
    page = visit(recorded, "#q=Till.shared")
    rows(page, 3).first.click()
    real = page.locator("h3:text('2 tests reach the dependency') + ul li")
    assert real.all_inner_texts() == ["TillTest#sharesBoth", "TillTest#sharesMemory"]
    assert page.locator("h3:text('1 test only reaches a mock') + ul li").all_inner_texts() == ["TillTest#sharesMock"]
    page.get_by_role("searchbox").fill("TillTest#sharesMock Till.java:5")
    assert shown(page) == "1"


def test_the_calls_that_only_reached_a_mock_can_be_listed(visit, recorded):
    page = visit(recorded)
    assert "Till.zones()" in page.locator("h3:text('What to test next') + ul li").all_inner_texts()[0]
    page.get_by_role("link", name="2 uncovered calls").click()
    expect(rows(page, 3)).to_have_text([re.compile("Till.reads.*mocked"), re.compile("Till.writes.*mocked")])


def test_without_coverage_the_page_has_the_command_and_no_share(visit, idioms, tmp_path):
    page = visit(write_report(idioms / "app.jar", cwd=tmp_path))
    assert "%" not in page.locator("body").inner_text()
    expect(page.locator(".notice")).to_contain_text("fika-api-finder record")
