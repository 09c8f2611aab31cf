"""Against the bare cost of inflating the classes, parsing the report and needed sources, and writing as many bytes."""

from pathlib import Path

from ..environment import Argument, BenchError, scratch_folder
from ..product import read_records, source_file_of
from ..project import Project
from ..table import Row, print_table
from .full_run import measure_full_run
from .measure import Settings, bytes_in, measure, verdict


def report(settings: Settings, projects: list[Project]) -> None:
    if not settings.floor.exists():
        raise BenchError(f"{settings.floor} is missing: build it, or name it with --floor")
    rows: list[Row] = []
    for project in projects:
        with scratch_folder() as scratch:
            ours = measure_full_run(settings, project, scratch / "ours")
            command: list[Argument] = [settings.floor, "--classes", project.classes]
            if "xml" in project.coverage:
                command += ["--report", project.coverage["xml"]]
            if project.sources:
                needed = _needed_sources(scratch / "ours", project.sources)
                (scratch / "sources.txt").write_text("".join(f"{file}\n" for file in needed), encoding="utf-8")
                command += ["--sources", project.sources, "--source-list", scratch / "sources.txt"]
            command += ["--write-bytes", str(bytes_in(scratch / "ours")), "--output", scratch / "floor/bytes"]
            floor = measure(f"floor {project.name}", command, scratch / "floor", settings.repeats, settings.timeout)
        ratio = ours.cpu / floor.cpu
        figure = verdict(f"{ratio:.2f}", ratio <= 2)
        rows.append({"project": project.name, "tool": "floor", **floor.columns()})
        rows.append({"project": project.name, "tool": "analyze", **ours.columns(), "times the floor's CPU": figure})
    print_table("The floor (target: at most twice its CPU time)", rows)


def _needed_sources(output: Path, sources: Path) -> list[str]:
    """The files of the methods on the records' paths, relative to the source root."""
    methods = {method for record in read_records(output) for method in record["path"][:-1]}
    return sorted(file for file in set(map(source_file_of, methods)) if (sources / file).exists())
