"""Two threads against one, on the largest project."""

import filecmp

from ..environment import BenchError, scratch_folder
from ..product import RECORDS_FILE, SITES_FILE
from ..project import Project, class_names
from ..table import print_table
from .full_run import measure_full_run
from .measure import Settings, verdict


def report(settings: Settings, projects: list[Project]) -> None:
    project = max(projects, key=lambda project: len(class_names(project.classes)))
    with scratch_folder() as scratch:
        one, two = (measure_full_run(settings, project, scratch / jobs, "--jobs", jobs) for jobs in "12")
        for name in [SITES_FILE, RECORDS_FILE]:
            if not filecmp.cmp(scratch / "1" / name, scratch / "2" / name, shallow=False):
                raise BenchError(f"{name} of {project.name} differs between one thread and two")
    ratio = one.wall / two.wall
    print_table(
        f"Threads on {project.name}, with the same bytes written (target: 1.6 times faster)",
        [
            {"threads": 1, **one.columns()},
            {"threads": 2, **two.columns(), "times faster": verdict(f"{ratio:.2f}", ratio >= 1.6)},
        ],
    )
