"""`why` against `analyze` and `jdeps`: it may take five times as long as the first, or as long as the second."""

from ..environment import Argument, scratch_folder
from ..project import Project
from ..table import Row, print_table
from .jdeps import jdeps_command
from .measure import Settings, measure, verdict


def report(settings: Settings, projects: list[Project]) -> None:
    rows: list[Row] = []
    for project in projects:
        if not project.classpath:
            continue
        coverage: list[Argument] = ["--jacoco", project.coverage["exec"]] if "exec" in project.coverage else []
        commands = {
            "analyze": settings.product.analyze_command(project, *coverage),
            "jdeps": jdeps_command(project),
            # Every class on the class path has to be searched for this name.
            "why": settings.product.why_command(project, *coverage, "--method", "*.toString"),
        }
        with scratch_folder() as output:
            runs = {
                tool: measure(f"{tool} {project.name}", command, output, settings.repeats, settings.timeout)
                for tool, command in commands.items()
            }
        used = runs["why"].wall / max(5 * runs["analyze"].wall, runs["jdeps"].wall)
        rows.append(
            {
                "project": project.name,
                **runs["why"].columns(),
                "times analyze": f"{runs['why'].wall / runs['analyze'].wall:.1f}",
                "times jdeps": f"{runs['why'].wall / runs['jdeps'].wall:.2f}",
                "of the time allowed": verdict(f"{used:.0%}", used <= 1),
            }
        )
    print_table("why (target: at most 5 times analyze, or as long as jdeps)", rows)
