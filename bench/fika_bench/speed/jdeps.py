"""Against `jdeps -verbose:class`, which only lists the classes used: the same jar and classpath, and no sources."""

from ..environment import Argument, join_classpath, scratch_folder
from ..project import Project
from ..table import Row, print_table
from .measure import Settings, measure, verdict


def jdeps_command(project: Project) -> list[Argument]:
    classpath = ["-cp", join_classpath(project.classpath)] if project.classpath else []
    return ["jdeps", "-verbose:class", "--multi-release", "base", "--ignore-missing-deps", *classpath, project.classes]


def report(settings: Settings, projects: list[Project]) -> None:
    rows: list[Row] = []
    for project in projects:
        command = jdeps_command(project)
        with scratch_folder() as output:
            jdeps = measure(f"jdeps {project.name}", command, output, settings.repeats, settings.timeout)
            rows.append({"project": project.name, "tool": "jdeps", **jdeps.columns()})
            for options in [[], ["--sites-only"]]:
                tool = " ".join(["analyze", *options])
                command = settings.product.analyze_command(project, *options)
                ours = measure(f"{tool} {project.name}", command, output, settings.repeats, settings.timeout)
                ratio = jdeps.wall / ours.wall
                figure = verdict(f"{ratio:.1f}", ratio >= 15)
                rows.append({"project": project.name, "tool": tool, **ours.columns(), "times faster": figure})
    print_table("jdeps (target: 15 times faster)", rows)
