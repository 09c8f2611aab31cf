"""Runs `generate` on corpus projects, with their tests and without, and prints the shares of sites that it proves."""

import argparse
import json
import shutil
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..environment import WORK, Argument, join_classpath, log, split_classpath
from ..product import add_product_argument
from ..project import CORPUS, Project
from ..table import Row, print_table, share
from .processor_time import run_and_count

# Those of the corpus that publish their tests and leave ten or more sites with a path untested.
PROJECTS = ["commons-validator", "commons-compress", "commons-configuration2", "flink-core", "tika-core"]


@dataclass(frozen=True)
class Mode:
    title: str
    uses_tests: bool
    target: float


MODES = {
    "untested": Mode("Untested sites, with the project's tests and coverage", uses_tests=True, target=0.3),
    "all": Mode("All sites, with no tests and no coverage", uses_tests=False, target=0.6),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/generate", description=__doc__)
    parser.add_argument("projects", nargs="*", metavar="PROJECT", help=f"default: {', '.join(PROJECTS)}")
    parser.add_argument("--mode", choices=MODES, action="append", help="default: both")
    parser.add_argument("--seconds", type=int, default=300, help="the time limit of each run (default: 300)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--strategy", help="passed on (default: all)")
    parser.add_argument("--together", type=int, default=1, metavar="N", help="runs at once (default: 1)")
    parser.add_argument("--keep", type=Path, default=WORK / "generate", metavar="DIR", help="where the results stay")
    add_product_argument(parser)
    arguments = parser.parse_args()

    modes = arguments.mode or list(MODES)
    with ThreadPoolExecutor(arguments.together) as pool:
        runs = {
            mode: [pool.submit(_measure, name, mode, arguments) for name in arguments.projects or PROJECTS]
            for mode in modes
        }
    for mode in modes:
        results = [run.result() for run in runs[mode]]
        print_table(MODES[mode].title, [_row(*result, MODES[mode]) for result in results])
        missed: Counter[str] = sum((Counter(summary["missed"]) for _, summary, _ in results), Counter())
        print_table("Misses", [{"reason": reason, "sites": count} for reason, count in missed.most_common()])
    return 0


def _measure(name: str, mode: str, arguments: argparse.Namespace) -> tuple[str, dict[str, Any], float]:
    project = Project.in_folder(CORPUS / name)
    folder = arguments.keep.resolve() / f"{name}-{mode}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    command: list[Argument] = [
        *[arguments.product.executable, "generate", project.classes, "--classpath", join_classpath(project.classpath)],
        *["--jobs", "1", "--seed", str(arguments.seed), "--time-limit", str(arguments.seconds), "--timings"],
        *(["--strategy", arguments.strategy] if arguments.strategy else []),
    ]
    if MODES[mode].uses_tests:
        # As in a build, where tests open their resources as files.
        with zipfile.ZipFile(split_classpath((CORPUS / name / "test-classpath.txt").read_text())[0]) as tests:
            tests.extractall(folder / "test-classes")
        command += ["--jacoco", project.coverage["exec"], "--test-classes", "test-classes"]
    log(f"{name}: {mode}")
    cpu = run_and_count(command, folder)
    return name, json.loads((folder / "generation.json").read_text("utf-8"))["summary"], cpu


def _row(name: str, summary: dict[str, Any], cpu: float, mode: Mode) -> Row:
    met = summary["proven"] >= mode.target * summary["withPath"]
    return {
        "project": name,
        "sites with a path": summary["withPath"],
        "proven": share(summary["proven"], summary["withPath"]),
        **summary["provenBy"],
        "scenarios": summary["scenarios"],
        "CPU, s": f"{cpu:.0f}",
        f"at least {mode.target:.0%}": "yes" if met else "**no**",
    }
