"""A real input of 30,000 classes: the corpus and many of its dependencies, taken as one project."""

from pathlib import Path

from ..environment import Argument, BenchError, join_classpath, scratch_folder
from ..product import read_sites
from ..project import CORPUS, Project, class_names
from ..releases import RELEASES
from ..table import Row, print_table
from .measure import Settings, bytes_in, measure, verdict

_CLASSES = 30_000


def report(settings: Settings, _: list[Project]) -> None:
    projects = [Project.in_folder(CORPUS / name) for name in RELEASES]
    inputs, classpath, classes = merge(projects)
    command: list[Argument] = [settings.product.executable, "analyze", *inputs]
    command += ["--classpath", join_classpath(classpath)]
    for project in projects:
        command += ["--sources", project.sources] if project.sources else []
        command += ["--jacoco", project.coverage["xml"]] if "xml" in project.coverage else []
    rows: list[Row] = []
    for options in [["--sites-only"], []]:
        tool = " ".join(["analyze", *options])
        with scratch_folder() as output:
            ours = measure(f"{tool} merged", [*command, *options], output, settings.repeats, settings.timeout)
            rows.append(
                {
                    "tool": tool,
                    **ours.columns(),
                    "sites": len(read_sites(output)),
                    "written, MB": f"{bytes_in(output) / 1e6:.1f}",
                    "peak, GiB": verdict(f"{ours.mebibytes / 1024:.2f}", ours.mebibytes < 1024),
                }
            )
    print_table(f"{classes:,} classes in {len(inputs)} jars, with {len(classpath)} more jars (target: 1 GiB)", rows)


def merge(projects: list[Project]) -> tuple[list[Path], list[Path], int]:
    """Takes the projects, then dependencies from the smallest up, but none that repeats a class."""
    dependencies = {jar: class_names(jar) for project in projects for jar in project.classpath}
    inputs = [project.classes for project in projects]
    classes = {name for jar in inputs for name in class_names(jar)}
    classpath = []
    for jar, names in sorted(dependencies.items(), key=lambda entry: len(entry[1])):
        if len(classes) < _CLASSES and classes.isdisjoint(names):
            inputs.append(jar)
            classes.update(names)
        else:
            classpath.append(jar)
    if len(classes) < _CLASSES:
        raise BenchError(f"the corpus and its dependencies have only {len(classes)} distinct classes")
    return inputs, classpath, len(classes)
