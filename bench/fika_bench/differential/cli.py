"""Checks and measures `generate --differential`. Exits 1 if JUnit disagrees with it."""

import argparse
import shutil
from collections import Counter
from dataclasses import replace

from .. import maven
from ..environment import WORK, Argument, log
from ..product import add_product_argument
from ..project import Project, add_project_arguments, chosen_projects
from ..releases import RELEASES
from ..table import Row, print_table, share
from . import pit
from .suite import Suite

_REPEATS = 10


def _generate(arguments: argparse.Namespace, project: Project, *options: Argument) -> Suite:
    folder = WORK / "differential" / f"{project.name}-{arguments.part}"
    shutil.rmtree(folder, ignore_errors=True)
    log(f"{project.name}: writing tests into {folder}")
    chosen = [word for pattern in arguments.patterns for word in ["--class", pattern]]
    limits = ["--time-limit", str(arguments.time_limit), "--jobs", str(arguments.jobs)]
    return Suite.generate(arguments.product, project, folder, *limits, *chosen, *options)


def _row(suite: Suite) -> Row:
    summary, plan = suite.result["summary"], suite.plan["summary"]
    return {
        "Project": suite.project.name,
        "Seconds": round(suite.seconds),
        "Tests": summary["tests"],
        "Assertions": summary["assertions"],
        "Unstable values": summary["unstableValues"],
        "Lines": share(summary["lines"]["covered"], summary["lines"]["total"]),
        "Branches": share(summary["branches"]["covered"], summary["branches"]["total"]),
        "Rows planned": plan["rows"],
        "Rows covered": share(plan["covered"], plan["rows"]),
    }


def stability(arguments: argparse.Namespace, project: Project, faults: list[str]) -> Row:
    suite = _generate(arguments, project)
    runs = [suite.failures(seed) for seed in range(_REPEATS)]
    for test, count in sorted(Counter(test for failed in runs for test in failed).items()):
        faults.append(f"{project.name}: {test} failed in {count} runs")
    return {**_row(suite), "Runs passed": f"{sum(not failed for failed in runs)} of {_REPEATS}"}


def mutants(arguments: argparse.Namespace, project: Project, _: list[str]) -> Row:
    suite = _generate(arguments, project)
    counts = pit.statuses(suite, arguments.patterns or [f"{project.root_package()}.*"])
    total = counts.total()
    statuses = {status.replace("_", " ").capitalize(): share(count, total) for status, count in counts.most_common()}
    return {**_row(suite), "Mutants": total, **statuses}


def releases(arguments: argparse.Namespace, project: Project, faults: list[str]) -> Row:
    [older] = maven.download([replace(RELEASES[project.name].artifact, version=arguments.older)])
    suite = _generate(arguments, replace(project, classes=older), "--against", project.classes)
    differences = suite.result["comparison"]["differences"]
    reported, failed = {one["test"] for one in differences}, suite.failures(0, project.classes)
    faults += [f"{project.name}: {test} fails, and is not reported" for test in sorted(failed - reported)]
    faults += [f"{project.name}: {test} is reported, and passes" for test in sorted(reported - failed)]
    return {**_row(suite), "Tests that differ": len(reported), "Tests that JUnit fails": len(failed)}


def main() -> int:
    parts = {"stability": stability, "mutants": mutants, "releases": releases}
    parser = argparse.ArgumentParser(prog="bench/differential", description=__doc__)
    parser.add_argument("part", choices=parts)
    add_project_arguments(parser)
    add_product_argument(parser)
    parser.add_argument("--class", dest="patterns", action="append", default=[], metavar="NAME", help="as in generate")
    parser.add_argument("--time-limit", type=int, default=120, metavar="SECONDS", help="default: 120")
    parser.add_argument("--jobs", type=int, default=2, help="default: 2")
    parser.add_argument("--older", metavar="VERSION", help="for releases: the one to write the tests for")
    arguments = parser.parse_args()
    if arguments.part == "releases" and (not arguments.older or len(arguments.projects) != 1 or arguments.classes):
        parser.error("releases takes one corpus project, and --older")

    faults: list[str] = []
    rows = [parts[arguments.part](arguments, project, faults) for project in chosen_projects(arguments)]
    print_table(f"Differential tests: {arguments.part}", rows)
    for fault in faults:
        print(f"- {fault}")
    return 1 if faults else 0
