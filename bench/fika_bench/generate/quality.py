"""Judges generated tests by javac and by mutants of their sites, with nothing of the product."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import java
from ..coverage import sandbox
from ..environment import FRUGAL_JVM, join_classpath, run

ASM = "org.ow2.asm:asm-tree:9.9.1"


@dataclass(frozen=True)
class ClassPath:
    own: list[Path]
    """The project's classes and those of its tests."""
    libraries: list[Path]


@dataclass(frozen=True)
class Judged:
    test: str
    lines: int
    passes: bool
    has_result: bool
    """One of its sites gives a result that the project uses."""
    notices_change: bool


def judge(folder: Path, generation: Any, class_paths: dict[str | None, ClassPath]) -> list[Judged]:
    """`class_paths` has one for each module, or for None."""
    sites: dict[str, list[str]] = defaultdict(list)
    for site in generation["callSites"]:
        sites[site.get("scenario", "")].append(site["id"])
    judged = []
    for number, (module, class_path) in enumerate(class_paths.items()):
        files = {one["test"]: folder / one["file"] for one in generation["scenarios"] if one.get("module") == module}
        if not files:
            continue
        work = folder / f"mutants-{number}"
        whole = join_classpath([*class_path.own, *class_path.libraries])
        java.javac("-nowarn", "-cp", whole, "-d", work / "classes", *set(files.values()))
        (work / "tests.txt").write_text("".join("\t".join([test, *sites[test]]) + "\n" for test in files))
        for test, *flags in _run_mutants(work, class_path):
            passes, has_result, notices_change = (flag == "true" for flag in flags)
            judged.append(Judged(test, _lines_of(test, files[test]), passes, has_result, notices_change))
    return judged


def _run_mutants(work: Path, class_path: ClassPath) -> list[list[str]]:
    output = run(
        *[*sandbox(work), "java", *FRUGAL_JVM, "-cp", join_classpath(java.program("mutants", java.libraries(ASM)))],
        # Log4j would otherwise have other loggers for each copy of the project.
        "-DLog4jContextSelector=org.apache.logging.log4j.core.selector.BasicContextSelector",
        *["fika.mutants.Mutants", "tests.txt", join_classpath([work / "classes", *class_path.own])],
        join_classpath(class_path.libraries),
    )
    return [line.split("\t")[1:] for line in output.splitlines() if line.startswith("test\t")]


def _lines_of(test: str, file: Path) -> int:
    """From its name to its closing brace."""
    [text] = re.findall(rf"void {re.escape(test.partition('#')[2])}\(\).*?\n(?:    |\t)}}", file.read_text(), re.DOTALL)
    return len(text.splitlines())
