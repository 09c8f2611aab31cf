"""Measures the product against its speed and memory targets, and prints Markdown tables."""

import argparse
import os
import re
from pathlib import Path

from ..environment import REPOSITORY, BenchError, log, run
from ..product import Product, add_product_argument
from ..project import add_project_arguments, chosen_projects
from . import baseline, compiler, floor, growth, jdeps, merged, release, threads, why
from .measure import Settings

_PARTS = {
    "jdeps": jdeps.report,
    "javac": compiler.report,
    "floor": floor.report,
    "threads": threads.report,
    "shapes": growth.report,
    "merged": merged.report,
    "why": why.report,
    "release": release.report,
    "baseline": baseline.report,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add_project_arguments(parser)
    add_product_argument(parser)
    parser.add_argument("--part", choices=_PARTS, action="append", help="repeatable (default: all)")
    parser.add_argument("--release", type=Path, metavar="EXECUTABLE", help="an earlier build to compare with")
    parser.add_argument("--floor", type=Path, default=REPOSITORY / "build/fika-bench-floor", metavar="EXECUTABLE")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each quick command (default: 5)")
    parser.add_argument("--baseline-repeats", type=int, default=2, help="runs of each baseline (default: 2)")
    parser.add_argument(
        "--baseline-timeout",
        type=int,
        default=600,
        help="stop a baseline after these seconds, or 60 times our time if that is more (default: 600)",
    )
    parser.add_argument("--timeout", type=int, default=600, help="seconds for any other run (default: 600)")
    arguments = parser.parse_intermixed_args()
    if min(arguments.repeats, arguments.baseline_repeats) < 1:
        parser.error("a repeat count must be at least 1")
    projects = chosen_projects(arguments)
    settings = Settings(
        product=arguments.product,
        release=arguments.release and Product(arguments.release.resolve()),
        floor=arguments.floor.resolve(),
        repeats=arguments.repeats,
        baseline_repeats=arguments.baseline_repeats,
        baseline_timeout=arguments.baseline_timeout,
        timeout=arguments.timeout,
    )

    print(f"{_machine()}. Figures are medians, with the range in brackets.\n")
    status = 0
    for part in arguments.part or _PARTS:
        try:
            _PARTS[part](settings, projects)
        except BenchError as error:
            log(f"error in the part {part}: {error}")
            status = 1
    return status


def _machine() -> str:
    processors = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    jdk = run("java", "--version").splitlines()[0]
    return f"{processors[0]}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB, {jdk}"
