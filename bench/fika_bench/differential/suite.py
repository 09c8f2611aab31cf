"""A generated suite, compiled by javac and run by JUnit's own launcher."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from .. import java
from ..coverage import sandbox
from ..environment import FRUGAL_JVM, Argument, BenchError, join_classpath
from ..product import Product
from ..project import Project

_JUNIT = ("org.junit.platform:junit-platform-console:1.11.4", "org.junit.jupiter:junit-jupiter-engine:5.11.4")


def junit() -> list[Path]:
    return java.libraries(*_JUNIT)


@dataclass(frozen=True)
class Suite:
    project: Project
    folder: Path
    result: Any
    """differential.json."""
    plan: Any
    seconds: float

    @staticmethod
    def generate(product: Product, project: Project, folder: Path, *options: Argument) -> "Suite":
        classpath = join_classpath([*project.classpath, *junit()])
        command: list[Argument] = [product.executable, "generate", project.classes, "--differential"]
        command += ["--classpath", classpath, "--output-dir", folder, *options]
        start = time.monotonic()
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.monotonic() - start
        if done.returncode not in (0, 1):
            raise BenchError(f"generate exited with {done.returncode}:\n{done.stderr[-3000:]}")
        sources = sorted((folder / "differential").rglob("*.java"))
        java.javac("-nowarn", "-cp", f"{project.classes}:{classpath}", "-d", folder / "classes", *sources)
        result, plan = (json.loads((folder / name).read_text()) for name in ["differential.json", "test_plan.json"])
        return Suite(project, folder, result, plan, seconds)

    def failures(self, seed: int, classes: Path | None = None) -> set[str]:
        """Of one run in a new JVM, in the order that the seed gives. A test that leaves a file behind fails the run."""
        work = self.folder / f"run-{seed}"
        work.mkdir()
        classpath = [self.folder / "classes", classes or self.project.classes, *self.project.classpath, *junit()]
        settings = {
            "junit.jupiter.testclass.order.default": "org.junit.jupiter.api.ClassOrderer$Random",
            "junit.jupiter.testmethod.order.default": "org.junit.jupiter.api.MethodOrderer$Random",
            "junit.jupiter.execution.order.random.seed": seed,
        }
        command: list[Argument] = [*sandbox(work), "java", *FRUGAL_JVM, "-ea", "-cp", join_classpath(classpath)]
        command += ["org.junit.platform.console.ConsoleLauncher", "execute", "--scan-classpath", classpath[0]]
        command += ["--details=none", "--reports-dir=reports", *(f"--config={k}={v}" for k, v in settings.items())]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        report = work / "reports/TEST-junit-jupiter.xml"
        cases = ElementTree.parse(report).findall("testcase") if report.exists() else []
        if len(cases) != self.result["summary"]["tests"]:
            raise BenchError(f"only {len(cases)} tests of {self.project.name} ran:\n{done.stderr[-3000:]}")
        return {f"left {file.name} behind" for file in work.iterdir() if file.name != "reports"} | {
            f"{case.attrib['classname']}#{case.attrib['name'].removesuffix('()')}"
            for case in cases
            if case.find("failure") is not None or case.find("error") is not None
        }
