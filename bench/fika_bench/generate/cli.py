"""Runs `generate` on corpus projects or recorded builds, and prints how much it proves, and how good its tests are."""

import argparse
import json
import shutil
import statistics
import zipfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..environment import WORK, Argument, BenchError, join_classpath, log, run, split_classpath
from ..product import add_product_argument
from ..project import CORPUS, RECORDING
from ..table import Row, print_table, share
from .quality import ClassPath, Judged, judge

# Those of the corpus that publish their tests and leave ten or more sites with a path untested.
PROJECTS = ["commons-validator", "commons-compress", "commons-configuration2", "flink-core", "tika-core"]
SUMMARY = "generate-summary.txt"


@dataclass(frozen=True)
class Result:
    name: str
    summary: Any
    tests: list[Judged]
    unasserted: int

    @property
    def within_reach(self) -> int:
        return int(self.summary["withPath"] - self.summary["missed"].get("needs-container", 0))


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/generate", description=__doc__)
    parser.add_argument(
        "projects", nargs="*", metavar="PROJECT", help=f"or a build's folder (default: {', '.join(PROJECTS)})"
    )
    parser.add_argument("--seconds", type=int, default=300, help="the time limit of each run (default: 300)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--strategy", help="passed on (default: all)")
    parser.add_argument("--write", action="store_true", help="passed on for a build, which then has the tests")
    parser.add_argument("--keep", type=Path, default=WORK / "generate", metavar="DIR", help="where the results stay")
    parser.add_argument("--judge-only", action="store_true", help="take the tests that an earlier run has kept")
    add_product_argument(parser)
    arguments = parser.parse_args()

    results = [_measure(name, arguments) for name in arguments.projects or PROJECTS]
    print_table("Untested calls with a path", [_row(result) for result in results])
    missed: Counter[str] = sum((Counter(result.summary["missed"]) for result in results), Counter())
    print_table("Misses", [{"reason": reason, "sites": count} for reason, count in missed.most_common()])
    tests = [test for result in results for test in result.tests]
    shares = [max(result.summary["proven"], 0.5) / result.within_reach for result in results]
    print_table("All", [{"proven, geometric mean": f"{statistics.geometric_mean(shares):.1%}", **_quality(tests)}])
    return 0 if all(test.passes for test in tests) else 1


def _measure(name: str, arguments: argparse.Namespace) -> Result:
    folder = arguments.keep.resolve() / Path(name).resolve().name
    if not arguments.judge_only:
        if folder.exists() and not (folder / SUMMARY).exists():
            raise BenchError(f"{folder} is not from an earlier run: name another folder with --keep")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / SUMMARY).touch()
    inputs, class_paths = _of_corpus(name, folder) if (CORPUS / name).parent == CORPUS else _of_build(Path(name))
    if not arguments.judge_only:
        log(name)
        command: list[Argument] = [arguments.product.executable, "generate", *inputs, "--jobs", "1"]
        command += ["--seed", str(arguments.seed), "--time-limit", str(arguments.seconds)]
        command += ["--strategy", arguments.strategy] if arguments.strategy else []
        command += ["--write"] if arguments.write and None not in class_paths else []
        (folder / SUMMARY).write_text(run(*command, cwd=folder))
    generation = json.loads((folder / "generation.json").read_text("utf-8"))
    unasserted = sum(scenario["assertions"] == 0 for scenario in generation["scenarios"])
    return Result(folder.name, generation["summary"], judge(folder, generation, class_paths), unasserted)


def _of_corpus(name: str, folder: Path) -> tuple[list[Argument], dict[str | None, ClassPath]]:
    tests_jar, *libraries = split_classpath((CORPUS / name / "test-classpath.txt").read_text())
    # As in a build, where tests open their resources as files.
    with zipfile.ZipFile(tests_jar) as tests:
        tests.extractall(folder / "test-classes")
    jar = CORPUS / name / "project.jar"
    inputs: list[Argument] = [jar, "--classpath", join_classpath(libraries), "--test-classes", "test-classes"]
    inputs += ["--recording", CORPUS / name / RECORDING]
    return inputs, {None: ClassPath([folder / "test-classes", jar], libraries)}


def _of_build(build: Path) -> tuple[list[Argument], dict[str | None, ClassPath]]:
    """From the listing that Maven or Gradle has left in each module during `record`."""
    class_paths: dict[str | None, ClassPath] = {}
    for listing in build.resolve().glob("**/fika-classpath.txt"):
        others, _, of_tests = listing.read_text().partition("# classpath: test\n")
        lines = [line.split(": ", 1) if line[0] == "#" else ["", line] for line in (of_tests + others).splitlines()]
        kinds = ["", "# classes", "# test-classes", "# resources", "# test-resources"]
        paths = list(dict.fromkeys((listing.parents[1] / line[1]).resolve() for line in lines if line[0] in kinds))
        own = [path for path in paths if path.is_relative_to(build.resolve())]
        [name] = [line[1] for line in lines if line[0] == "# name"]
        class_paths[name] = ClassPath(own, [path for path in paths if path not in own])
    return [build.resolve()], class_paths


def _quality(tests: list[Judged]) -> Row:
    with_result = [test for test in tests if test.has_result]
    return {
        "tests": len(tests),
        "pass": sum(test.passes for test in tests),
        "fail after a change": share(sum(test.notices_change for test in tests), len(tests)),
        "of those with a result": share(sum(test.notices_change for test in with_result), len(with_result)),
        "median lines": statistics.median(test.lines for test in tests) if tests else "",
    }


def _row(result: Result) -> Row:
    return {
        "project": result.name,
        "that need no container": result.within_reach,
        "proven": share(result.summary["proven"], result.within_reach),
        **result.summary["provenBy"],
        "without an assertion": result.unasserted,
        **_quality(result.tests),
    }
