"""Usage: time_report.py FOLDER. Writes the report of 50,000 sites there, and prints the median times of its page."""

import shutil
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from extremes import write_large_reports
from playwright.sync_api import sync_playwright

RUNS = 5
SEARCH = "const box = byId('search'); box.value = '%s'; box.dispatchEvent(new Event('input'))"
ACTIONS = {
    "open": "",
    "first search": SEARCH % "c",
    "next letter": SEARCH % "ca",
    "next untested call": "byId('tree').dispatchEvent(new KeyboardEvent('keydown', {key: 'n', bubbles: true}))",
    "group by file": "byId('by').value = 'file'; byId('by').dispatchEvent(new Event('change'))",
}
UNTIL_PAINTED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def time_page(page, report):
    """The milliseconds that the page's thread spends on each action. Other work on the machine adds little to these."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(report.as_uri())
    spent = 0
    for name, action in ACTIONS.items():
        page.evaluate(f"async () => {{ {action}; {UNTIL_PAINTED}; }}")
        metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
        yield name, (metrics["ThreadTime"] - spent) * 1000
        spent = metrics["ThreadTime"]


def main(folder):
    write_large_reports(folder)
    report = folder / "report.html"
    times = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium")
        )
        for _ in range(RUNS):
            page = browser.new_page(offline=True)
            for name, milliseconds in time_page(page, report):
                times[name].append(milliseconds)
            page.close()
    print(f"size: {report.stat().st_size / 1e6:.1f} MB")
    for name, values in times.items():
        print(f"{name}: {statistics.median(values):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
