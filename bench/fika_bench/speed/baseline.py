"""Against the same job on SootUp and Spoon."""

import statistics
from collections import defaultdict
from pathlib import Path

from .. import java
from ..environment import Argument, join_classpath, log, scratch_folder
from ..product import read_sites
from ..project import Project
from ..table import Row, print_table, share
from .full_run import measure_full_run
from .measure import RunFailed, Settings, bytes_in, measure, verdict

_LIBRARIES = [
    "fr.inria.gforge.spoon:spoon-core:11.2.1",
    "org.soot-oss:sootup.callgraph:2.0.0",
    "org.soot-oss:sootup.java.bytecode.frontend:2.0.0",
]
_NORMAL = "baseline"
_SETTINGS = {
    _NORMAL: "WITH_BODIES",
    "baseline without library bodies": "WITHOUT_BODIES",
    "baseline without libraries or JDK": "ABSENT",
}


def command(project: Project, libraries: str) -> list[Argument]:
    return [
        *["java", "-cp", join_classpath(java.program("baseline", java.libraries(*_LIBRARIES)))],
        *["fika.baseline.Baseline", str(project.classes), join_classpath(project.classpath)],
        *[str(project.sources or ""), str(project.coverage.get("xml", "")), libraries],
    ]


def report(settings: Settings, projects: list[Project]) -> None:
    rows: list[Row] = []
    agreement: list[Row] = []
    ratios = defaultdict(list)
    for project in projects:
        with scratch_folder() as scratch:
            output, their_output = scratch / "ours", scratch / "theirs"
            ours = measure_full_run(settings, project, output)
            rows.append({"project": project.name, "tool": "analyze", **ours.columns(), **_written(output)})
            for tool, libraries in _SETTINGS.items():
                row = {"project": project.name, "tool": tool}
                try:
                    run = command(project, libraries)
                    theirs = measure(
                        f"{tool}, {project.name}", run, their_output, settings.baseline_repeats, settings.timeout
                    )
                except RunFailed as failure:
                    log(str(failure))
                    rows.append(row | {"wall, s": str(failure).splitlines()[0]})
                    continue
                wall, memory = theirs.wall / ours.wall, theirs.mebibytes / ours.mebibytes
                ratios[tool].append(wall)
                row["times our wall"] = verdict(f"{wall:.0f}", wall >= 50 or tool != _NORMAL)
                row["times our memory"] = verdict(f"{memory:.1f}", memory >= 10 or tool != _NORMAL)
                rows.append({**row, **theirs.columns(), **_written(their_output)})
                agreement.append({"project": project.name, "tool": tool, **_compare_pairs(output, their_output)})
    print_table("SootUp and Spoon (target: 50 times our wall time and 10 times our memory, on every project)", rows)
    means = []
    for tool, values in ratios.items():
        mean = statistics.geometric_mean(values)
        figure = verdict(f"{mean:.0f}", mean >= 100 or tool != _NORMAL)
        means.append({"tool": tool, "finished on": f"{len(values)} of {len(projects)}", "times our wall": figure})
    print_table("Geometric mean (target: 100)", means)
    print_table("Pairs of caller and third-party method", agreement)


def _written(output: Path) -> Row:
    return {"written, MB": f"{bytes_in(output) / 1e6:.1f}"}


def _compare_pairs(our_output: Path, their_output: Path) -> Row:
    """Leaves out method references and static fields, which the baseline does not look for."""
    sites = [site for site in read_sites(our_output) if site.kind in ("call", "constructor")]
    ours = {f"{site.caller}\t{site.target}".replace("$", ".") for site in sites}
    theirs = set((their_output / "pairs.tsv").read_text(encoding="utf-8").splitlines())
    return {
        "ours": len(ours),
        "theirs": len(theirs),
        "of theirs, also ours": share(len(ours & theirs), len(theirs)),
        "of ours, also theirs": share(len(ours & theirs), len(ours)),
    }
