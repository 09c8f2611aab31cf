"""Against the time that javac takes to compile the same project."""

from ..environment import Argument, join_classpath, log, scratch_folder
from ..project import Project, class_names
from ..table import Row, print_table
from .full_run import measure_full_run
from .measure import RunFailed, Settings, measure, verdict


def report(settings: Settings, projects: list[Project]) -> None:
    rows: list[Row] = []
    for project in projects:
        classes = len(class_names(project.classes))
        if not project.sources or not 700 <= classes <= 1500:
            continue
        with scratch_folder() as scratch:
            files = [path for path in sorted(project.sources.rglob("*.java")) if path.name != "module-info.java"]
            (scratch / "files").write_text("".join(f'"{path}"\n' for path in files), encoding="utf-8")
            command: list[Argument] = ["javac", "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8"]
            command += ["-cp", join_classpath([project.classes, *project.classpath])]
            command += ["-d", scratch / "classes", f"@{scratch / 'files'}"]
            row: Row = {"project": project.name, "classes": classes}
            try:
                repeats = settings.baseline_repeats
                javac = measure(f"javac {project.name}", command, scratch / "javac", repeats, settings.timeout)
            except RunFailed as failure:
                log(str(failure))
                rows.append({**row, "tool": "javac", "wall, s": "its published sources do not compile"})
                continue
            ours = measure_full_run(settings, project, scratch / "ours")
        ratio = javac.wall / ours.wall
        rows.append({**row, "tool": "javac", **javac.columns()})
        rows.append({**row, "tool": "analyze", **ours.columns(), "times faster": verdict(f"{ratio:.1f}", ratio >= 10)})
    print_table("javac, on the projects of about 1,000 classes (target: 10 times faster)", rows)
