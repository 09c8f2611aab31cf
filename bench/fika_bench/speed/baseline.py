"""Against the same job on SootUp and Spoon."""

import math
import statistics
from collections import Counter, defaultdict
from pathlib import Path

from .. import java
from ..environment import Argument, join_classpath, log, scratch_folder
from ..product import read_sites
from ..project import Project
from ..table import Row, print_table, share
from .full_run import measure_full_run
from .measure import Measurement, RanOver, RunFailed, Settings, bytes_in, measure, verdict

_LIBRARIES = [
    "fr.inria.gforge.spoon:spoon-core:11.2.1",
    "org.soot-oss:sootup.callgraph:2.0.0",
    "org.soot-oss:sootup.java.bytecode.frontend:2.0.0",
]
_COMPARABLE = 0.8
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
    stopped: Counter[str] = Counter()
    for project in projects:
        with scratch_folder() as scratch:
            output, their_output = scratch / "ours", scratch / "theirs"
            ours = measure_full_run(settings, project, output)
            rows.append({"project": project.name, "tool": "analyze", **ours.columns(), **_written(output)})
            for tool, libraries in _SETTINGS.items():
                row = {"project": project.name, "tool": tool}
                # Only the first setting has a target, and must get the time that decides it.
                timeout = max(settings.baseline_timeout, round(60 * ours.wall) if tool == _NORMAL else 0)
                run, label, bound = command(project, libraries), f"{tool}, {project.name}", ""
                try:
                    theirs = measure(label, run, their_output, settings.baseline_repeats, timeout)
                    agreement.append({**row, **_compare_pairs(output, their_output)})
                except RanOver as stop:
                    theirs, bound = Measurement([stop.so_far]), "over "
                    stopped[tool] += 1
                except RunFailed as failure:
                    log(str(failure))
                    rows.append(row | {"wall, s": str(failure).splitlines()[0]})
                    continue
                wall, memory = theirs.wall / ours.wall, theirs.mebibytes / ours.mebibytes
                ratios[tool].append(wall)
                row["times our wall"] = verdict(f"{bound}{math.floor(wall)}", wall >= 50 or tool != _NORMAL)
                row["times our memory"] = verdict(f"{bound}{math.floor(memory)}", memory >= 10 or tool != _NORMAL)
                rows.append({**row, **theirs.columns(), **({} if bound else _written(their_output))})
    print_table("SootUp and Spoon (target: 50 times our wall time and 10 times our memory, on every project)", rows)
    means: list[Row] = []
    for tool, values in ratios.items():
        mean = statistics.geometric_mean(values)
        figure = verdict(f"{'over ' if stopped[tool] else ''}{math.floor(mean)}", mean >= 100 or tool != _NORMAL)
        means.append({"tool": tool, "projects": len(values), "stopped early": stopped[tool], "times our wall": figure})
    print_table("Geometric mean (target: 100)", means)
    print_table(f"Pairs of caller and third-party method (comparable: {_COMPARABLE:.0%} in common)", agreement)


def _written(output: Path) -> Row:
    return {"written, MB": f"{bytes_in(output) / 1e6:.1f}"}


def _compare_pairs(our_output: Path, their_output: Path) -> Row:
    """Leaves out method references and static fields, which the baseline does not look for."""
    sites = [site for site in read_sites(our_output) if site.kind in ("call", "constructor")]
    ours = {f"{site.caller}\t{site.target}".replace("$", ".") for site in sites}
    theirs = set((their_output / "pairs.tsv").read_text(encoding="utf-8").splitlines())
    common = len(ours & theirs)
    return {
        "ours": len(ours),
        "theirs": len(theirs),
        "of theirs, also ours": verdict(share(common, len(theirs)), common >= _COMPARABLE * len(theirs)),
        "of ours, also theirs": verdict(share(common, len(ours)), common >= _COMPARABLE * len(ours)),
    }
