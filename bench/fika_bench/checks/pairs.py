"""`process` finds every call pair of a reference file."""

import json
from collections import defaultdict
from pathlib import Path

from ..environment import Argument, run, scratch_folder
from ..product import Product
from ..project import Project, class_names
from .outcome import Outcome


def check(reference: Path, product: Product, project: Project) -> Outcome:
    with scratch_folder() as scratch:
        (scratch / "map.json").write_text(json.dumps(_package_map(project.classpath)))
        options: list[Argument] = ["-j", project.classes, "-p", project.root_package(), "-m", "map.json"]
        if project.sources:
            options += ["-s", project.sources]
        if "html" in project.coverage:
            options += ["-c", project.coverage["html"]]
        run(product.executable, "process", *options, cwd=scratch)
        found = _read_pairs(scratch / "all_third_party_call_pairs_all_third_party_calls.json")
    expected = _read_pairs(reference)
    missing, extra = sorted(expected - found), sorted(found - expected)
    return Outcome(
        rows=[{"reference": len(expected), "found": len(found), "missing": len(missing), "extra": len(extra)}],
        faults=[f"missing: {pair}" for pair in missing],
        notes=[f"not in the reference: {pair}" for pair in extra],
    )


def _package_map(classpath: list[Path]) -> dict[str, list[str]]:
    """Takes each jar's coordinates from its place in a Maven repository."""
    packages = defaultdict(list)
    for jar in classpath:
        *folders, artifact, version, _ = jar.parts
        group = ".".join(folders).rpartition("repository.")[2]
        for package in sorted({name.rpartition("/")[0].replace("/", ".") for name in class_names(jar)}):
            packages[package].append(f"{group}:{artifact}:jar:{version}")
    return packages


def _read_pairs(file: Path) -> set[str]:
    pairs = json.loads(file.read_text(encoding="utf-8"))["callPairs"]
    return {f"{pair['caller']} -> {pair['thirdPartyMethod']}" for pair in pairs}
