"""The product against an earlier build of itself: its time, its memory and its answers."""

import dataclasses
from pathlib import Path

from ..environment import BenchError, log, scratch_folder
from ..product import read_entry_points, read_sites
from ..project import Project
from ..table import Row, print_table
from .full_run import measure_full_run
from .measure import Measurement, Settings, verdict


def report(settings: Settings, projects: list[Project]) -> None:
    if settings.release is None:
        log("leaving out the part release, which needs --release")
        return
    earlier = dataclasses.replace(settings, product=settings.release, repeats=1)
    rows = [_compare(earlier, settings, project) for project in projects]
    print_table("Against an earlier build (target: at most 1.1 times its time)", rows)
    if different := [str(row["project"]) for row in rows if row["sites or verdicts that differ"]]:
        raise BenchError(f"the sites or verdicts differ on {', '.join(different)}")


def _compare(earlier: Settings, settings: Settings, project: Project) -> Row:
    before, after = Measurement([]), Measurement([])
    once = dataclasses.replace(settings, repeats=1)
    with scratch_folder() as scratch:
        # In turns, so that a change in the machine's load falls on both.
        for _ in range(settings.repeats):
            before.samples.extend(measure_full_run(earlier, project, scratch / "before").samples)
            after.samples.extend(measure_full_run(once, project, scratch / "after").samples)
        answers = _compare_answers(scratch / "before", scratch / "after")
    ratio = after.wall / before.wall
    return {
        "project": project.name,
        "wall before, s": f"{before.wall:.3f}",
        "wall, s": f"{after.wall:.3f}",
        "times the time": verdict(f"{ratio:.2f}", ratio <= 1.1),
        "times the memory": f"{after.mebibytes / before.mebibytes:.2f}",
        **answers,
    }


def _compare_answers(before: Path, after: Path) -> Row:
    sites = set(read_sites(after))
    old, new = read_entry_points(before), read_entry_points(after)
    return {
        "sites": len(sites),
        "sites or verdicts that differ": len(sites ^ set(read_sites(before))),
        "paths lost": len(old - new),
        "paths gained": len(new - old),
    }
