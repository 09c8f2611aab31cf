"""The manual keeps up with the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [
    *ROOT.glob("*.md"),
    *(ROOT / name / "README.md" for name in ("bench", "integrations", "runtime")),
    *(ROOT / "docs").glob("*.md"),
]


def test_each_diagnostic_is_explained():
    source = "".join(file.read_text() for file in (ROOT / "src").rglob("*.?pp"))
    codes = set(re.findall(r'diagnostics_?\.add\(\s*"([a-z-]+)"', source))
    assert len(codes) > 40
    assert codes - set(re.findall(r"`([a-z-]+)`", "".join(page.read_text() for page in PAGES))) == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_each_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []
