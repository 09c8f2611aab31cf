"""Seeds faults of one line, by a rule that does not look at how `reduce` does on them."""

import json
import random
import re
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from ..environment import BenchError, log
from .judge import Judge, essence
from .subjects import Subject

FILE_LINES = range(100, 401)
MOST_IN_A_FILE = 2
_SWAPS = [(" == ", " != "), (" < ", " >= "), (" > ", " <= "), (" && ", " || "), (" + 1", " - 1"), ("true;", "false;")]
_OPERATORS = [*_SWAPS, *((new, old) for old, new in _SWAPS), ("(!", "(")]


@dataclass(frozen=True)
class Fault:
    path: str
    """Below the source root."""
    line: int
    old: str
    new: str
    test: str = ""
    trace: str = ""

    def source(self, subject: Subject) -> bytes:
        lines = (subject.folder / "main" / self.path).read_bytes().splitlines(keepends=True)
        lines[self.line - 1] = lines[self.line - 1].replace(self.old.encode(), self.new.encode(), 1)
        return b"".join(lines)

    def __str__(self) -> str:
        return f"{Path(self.path).name}:{self.line}"


def _candidates(subject: Subject) -> list[Fault]:
    """Every change that an operator makes to a line of code, in files of bounded size with a test class each."""
    faults = []
    for file in subject.java_files("main"):
        path = file.relative_to(subject.folder / "main").as_posix()
        lines = [line.decode() for line in file.read_bytes().splitlines()]
        if len(lines) in FILE_LINES and (subject.folder / "test" / path.replace(".java", "Test.java")).exists():
            for number, line in enumerate(lines, 1):
                code = re.split(r'//|/\*|^\s*\*|"', line)[0]
                faults += [Fault(path, number, old, new) for old, new in _OPERATORS if old in code]
    random.Random(1).shuffle(faults)
    return faults


def _with_failing_test(fault: Fault, subject: Subject, judge: Judge, failing: dict[str, set[str]]) -> Fault | None:
    """The first test by name of the file's test class that the fault breaks, if it also fails alone."""
    test_class = fault.path.replace(".java", "Test").replace("/", ".")
    if test_class not in failing:
        failing[test_class] = set(judge.failures(subject, subject.folder / "classes", test_class))
    with judge.built(subject, fault.path, fault.source(subject), whole=False) as classes:
        broken = judge.failures(subject, classes, test_class) if classes else {}
        test = min(set(broken) - failing[test_class], default=None)
        trace = judge.failures(subject, classes, test).get(test) if classes and test else None
    if test is None or trace is None or essence(trace, test, 1) != essence(broken[test], test, 1):
        return None
    return Fault(fault.path, fault.line, fault.old, fault.new, test, trace)


def seed(subject: Subject, judge: Judge, count: int) -> list[Fault]:
    cache = subject.folder / "faults.json"
    faults = [Fault(**fields) for fields in json.loads(cache.read_text())] if cache.exists() else []
    if len(faults) >= count:
        return faults[:count]

    faults = []
    failing: dict[str, set[str]] = {}
    for candidate in _candidates(subject):
        if Counter(fault.path for fault in faults)[candidate.path] == MOST_IN_A_FILE:
            continue
        if fault := _with_failing_test(candidate, subject, judge, failing):
            log(f"{subject.folder.name}: seeded {fault}")
            faults.append(fault)
        if len(faults) == count:
            cache.write_text(json.dumps([asdict(fault) for fault in faults], indent=1))
            return faults
    raise BenchError(f"{subject.folder.name} yields only {len(faults)} faults")
