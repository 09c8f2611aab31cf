"""Compiles and runs versions of a project with javac and JUnit alone, and compares their failures."""

import re
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .. import java
from ..environment import FRUGAL_JVM, join_classpath, scratch_folder
from .subjects import JAVAC_OPTIONS, JUNIT_4, PLATFORM_LAUNCHER, Subject

_HANG_SECONDS = 20


def essence(trace: str, test: str, heuristic: int) -> list[str]:
    """The exception and each cause, with their frames down to the test's method."""
    test_class, method = test.split("::")
    lines: list[str] = []
    for section in re.split(r"^(?=Caused by: )", trace, flags=re.MULTILINE):
        heading, *frames = re.split(r"\n\tat ", re.sub(r"\n\t\.\.\. \d+ more", "", section).rstrip())
        ends = [at for at, frame in enumerate(frames) if f"Test.{method}(" in frame or frame.startswith(test_class)]
        lines.append(heading)
        for frame in frames[: max(ends, default=len(frames)) + 1]:
            in_test = re.search(r"\(\w*Test(Case)?\.java", frame)
            lines.append(frame if heuristic == 1 or in_test else re.sub(r":\d+\)", ")", frame))
    return lines


class Judge:
    def __init__(self) -> None:
        self._tools = java.program("reduce", java.libraries(PLATFORM_LAUNCHER, JUNIT_4))[0]
        self._javac = subprocess.Popen(
            ["java", *FRUGAL_JVM, "-cp", self._tools, "Javac"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def close(self) -> None:
        self._javac.communicate()

    def compiles(self, files: Iterable[Path], classpath: list[Path], classes: Path) -> bool:
        assert self._javac.stdin and self._javac.stdout
        words = [*JAVAC_OPTIONS, "-proc:none", "-encoding", "UTF-8", "-cp", join_classpath(classpath), "-d", classes]
        print(*words, *files, sep="\t", file=self._javac.stdin, flush=True)
        return int(self._javac.stdout.readline()) == 0

    @contextmanager
    def built(self, subject: Subject, path: str, source: bytes, whole: bool) -> Iterator[Path | None]:
        """The classes of the file at `path`, or of the whole project and its tests; None if javac rejects them."""
        with scratch_folder() as scratch:
            file = scratch / Path(path).name
            file.write_bytes(source)
            others = [*subject.java_files("main"), *subject.java_files("test")] if whole else []
            files = [file, *(other for other in others if other != subject.folder / "main" / path)]
            classpath = subject.libraries if whole else subject.classpath
            yield scratch / "classes" if self.compiles(files, classpath, scratch / "classes") else None

    def _test_command(self, subject: Subject, classes: Path, test: str) -> list[str]:
        classpath = join_classpath([classes, *subject.classpath, self._tools])
        return ["-ea", "-Dfile.encoding=UTF-8", "-cp", classpath, f"RunJUnit{subject.junit}", *test.split("::")]

    def failures(self, subject: Subject, classes: Path, test: str) -> dict[str, str]:
        """The first stack trace of each failing method, in a new JVM. None fails in a run that hangs."""
        command = ["java", *FRUGAL_JVM, "-Xmx512m", *self._test_command(subject, classes, test)]
        try:
            output = subprocess.run(command, capture_output=True, timeout=_HANG_SECONDS, cwd=classes).stdout
        except subprocess.TimeoutExpired:
            return {}
        _, *pieces = re.split(r"^--- (\S+::\w+).*\n", output.decode(errors="replace"), flags=re.MULTILINE)
        return dict(reversed(list(zip(pieces[::2], pieces[1::2], strict=True))))

    def fresh_trial_seconds(self, subject: Subject, file: Path, test: str) -> float:
        """One javac for one file, and one JVM for one test, each with the options that start it soonest."""
        with scratch_folder() as classes:
            javac = ["javac", *(f"-J{option}" for option in FRUGAL_JVM), *JAVAC_OPTIONS, "-proc:none"]
            javac += ["-encoding", "UTF-8", "-cp", join_classpath(subject.classpath), "-d", str(classes), str(file)]
            start = time.monotonic()
            for command in [javac, ["java", *FRUGAL_JVM, *self._test_command(subject, classes, test)]]:
                # A busy Linux shares its processors out by session, and the product's JVMs have their own.
                subprocess.run(command, check=True, capture_output=True, start_new_session=True)
            return time.monotonic() - start
