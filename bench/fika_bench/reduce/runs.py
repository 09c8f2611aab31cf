"""One run of `reduce` on one fault, and the checks of its result."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..environment import BenchError, join_classpath, scratch_folder
from ..product import Product
from .faults import Fault
from .judge import Judge, essence
from .subjects import Subject


@dataclass(frozen=True)
class Run:
    document: dict[str, Any]
    source: bytes
    search_seconds: float
    total_seconds: float

    @property
    def trials(self) -> int:
        return int(self.document["trials"])

    @property
    def kept(self) -> list[int]:
        return list(self.document["files"][0]["keptLines"])


@dataclass(frozen=True)
class Case:
    """A copy of a project with a fault in it."""

    subject: Subject
    fault: Fault
    folder: Path
    judge: Judge

    @property
    def file(self) -> Path:
        return self.folder / "main" / self.fault.path

    def reduce(self, product: Product, *options: str) -> Run:
        tests = self.subject.folder
        command = [str(product.executable), "reduce", "classes", "--sources", "main", "--test", self.fault.test]
        command += ["--test-classes", str(tests / "test-classes"), "--test-sources", str(tests / "test")]
        command += ["--classpath", join_classpath(self.subject.libraries), "--files", self.fault.path]
        command += ["--jobs", "1", "--timings", "--format", "json", *options]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if done.returncode != 0:
            raise BenchError(f"{self.fault}: reduce {' '.join(options)} failed:\n{done.stderr}")
        seconds = {stage: float(ms) / 1000 for stage, ms in re.findall(r"^(\w+) +([\d.]+) ", done.stderr, re.MULTILINE)}
        source = (self.folder / "reduced" / self.fault.path).read_bytes()
        return Run(json.loads(done.stdout), source, seconds["reduce"], seconds["total"])

    def fails_alike(self, source: bytes, heuristic: int, whole: bool = True) -> bool:
        test = self.fault.test
        with self.judge.built(self.subject, self.fault.path, source, whole) as classes:
            trace = self.judge.failures(self.subject, classes, test).get(test) if classes else None
        return trace is not None and essence(trace, test, heuristic) == essence(self.fault.trace, test, heuristic)

    def removable_lines(self, run: Run, heuristic: int) -> list[int]:
        """Tries without each line. Only a version that passes with its own file recompiled needs a whole build."""
        lines = run.source.splitlines(keepends=True)
        versions = {number: b"".join(lines[:at] + lines[at + 1 :]) for at, number in enumerate(run.kept)}
        return [
            number
            for number, source in versions.items()
            if self.fails_alike(source, heuristic, whole=False) and self.fails_alike(source, heuristic)
        ]


@contextmanager
def faulty_copy(subject: Subject, fault: Fault, judge: Judge) -> Iterator[Case]:
    with scratch_folder() as folder:
        for name in ["main", "classes"]:
            shutil.copytree(subject.folder / name, folder / name)
        case = Case(subject, fault, folder, judge)
        case.file.write_bytes(fault.source(subject))
        if not judge.compiles([case.file], subject.classpath, folder / "classes"):
            raise BenchError(f"{fault} no longer compiles: remove {subject.folder}")
        yield case
