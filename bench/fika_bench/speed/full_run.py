"""The run that the targets speak of: classpath, sources, and the XML report where there is one."""

from pathlib import Path

from ..environment import Argument
from ..project import Project
from .measure import Measurement, Settings, measure


def measure_full_run(settings: Settings, project: Project, output: Path, *options: str) -> Measurement:
    inputs: list[Argument] = []
    if project.sources:
        inputs += ["--sources", project.sources]
    if "xml" in project.coverage:
        inputs += ["--jacoco", project.coverage["xml"]]
    command = settings.product.analyze_command(project, *inputs, *options)
    return measure(" ".join(["analyze", project.name, *options]), command, output, settings.repeats, settings.timeout)
