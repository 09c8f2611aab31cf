"""Times `select` and `analyze` after a change to one method, the middle one of the project."""

import shutil
from pathlib import Path

from ..environment import Argument, join_classpath, run, scratch_folder, split_classpath
from ..product import Product
from ..project import Project
from ..speed.measure import measure, verdict
from ..table import Row
from . import faults
from .checkout import Checkout
from .safety import LEVELS, seeded


def _middle_fault(folder: Path) -> faults.Fault:
    found = list(faults.KINDS["method body"](faults.Project(folder)))
    return found[len(found) // 2]


def _compare(name: str, analyze: list[Argument], select: list[Argument], repeats: int) -> Row:
    with scratch_folder() as output:
        base = measure(f"analyze on {name}", analyze, output, repeats, 120)
        row = {"project": name, "analyze: wall, CPU": f"{base.wall * 1000:.0f} ms, {base.cpu * 1000:.0f} ms"}
        for level in LEVELS:
            own = measure(f"select on {name}", [*select, "--level", level], output, repeats, 120)
            ratios = [own.wall / base.wall, own.cpu / base.cpu]
            row[f"{level} level, times that"] = ", ".join(verdict(f"{ratio:.1f}", ratio <= 3) for ratio in ratios)
    return row


def time_clone(checkout: Checkout, repeats: int) -> Row:
    """The change is not committed, and `analyze` has no coverage to read."""
    checkout.build()
    with seeded(checkout, _middle_fault(checkout.folder)):
        checkout.stop()
        analyze: list[Argument] = [checkout.product.executable, "analyze", checkout.folder]
        return _compare(checkout.folder.name, analyze, checkout.select_command("--from", "HEAD"), repeats)


def time_release(release: Path, product: Product, repeats: int) -> Row:
    """For a project of the corpus that has tests. The release is the second of two commits."""
    project = Project.in_folder(release.resolve())
    tests, *libraries = split_classpath((release / "test-classpath.txt").read_text())
    with scratch_folder() as folder:
        sources = shutil.copytree(release / "sources", folder / "src/main/java")
        fault = _middle_fault(folder)
        released = faults.read(fault.file)
        run("git", "init", "-q", cwd=folder)
        for text in (fault.applied_to(released), released):
            fault.file.write_bytes(text.encode("latin-1"))
            run("git", "add", "-A", cwd=folder)
            run("git", "-c", "user.name=bench", "-c", "user.email=bench", "commit", "-q", "-m", "Change", cwd=folder)
        analyze = product.analyze_command(project, "--sources", sources, "--jacoco", project.coverage["exec"])
        select: list[Argument] = [product.executable, "select", project.classes, "--sources", sources]
        select += ["--test-classes", tests, "--classpath", join_classpath(libraries), "--from", "HEAD~", "--to", "HEAD"]
        return _compare(project.name, analyze, select, repeats)
