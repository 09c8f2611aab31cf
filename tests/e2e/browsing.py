"""The fixtures by which tests open a report in headless Chromium."""

import os
import shutil

import pytest
from harness import fika

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    program = os.environ.get("FIKA_CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("install chromium, or set FIKA_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)


@pytest.fixture
def visit(browser):
    """Opens a report offline. Afterwards, no page may have had an error, a dialog or a request."""
    faults, pages = [], []

    def open_report(path, address="", **options):
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url))
        page.goto(path.as_uri() + address)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert faults == []


def write_report(*arguments, cwd, status=0):
    fika("analyze", *arguments, "--sites-only", "--html", "report.html", cwd=cwd, status=status)
    return cwd / "report.html"


def shown(page):
    return page.get_by_role("status").inner_text().split()[0]
