"""Where things live, and how other programs are run."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
REPOSITORY = BENCH.parent
WORK = Path(os.environ.get("FIKA_BENCH_DIR", BENCH / ".work")).resolve()

# For JVMs that only prepare or check data. A JVM that is timed runs with its default settings.
FRUGAL_JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]

Argument = str | Path


class BenchError(Exception):
    """A failure whose message is all that the user needs."""


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: Argument, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """Returns the command's standard output, or fails with the end of all that it printed."""
    try:
        result = subprocess.run(
            command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, encoding="utf-8", errors="replace"
        )
    except FileNotFoundError as error:
        raise BenchError(f"{command[0]} is missing: install or build it first") from error
    if result.returncode != 0:
        raise BenchError(f"{command[0]} exited with {result.returncode}:\n{(result.stdout + result.stderr)[-3000:]}")
    return result.stdout


@contextmanager
def scratch_folder() -> Iterator[Path]:
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as name:
        yield Path(name)


def join_classpath(entries: Iterable[Path]) -> str:
    return ":".join(map(str, entries))


def split_classpath(text: str) -> list[Path]:
    return [Path(entry.strip()) for line in text.splitlines() for entry in line.split(":") if entry.strip()]


def exit_with(main: Callable[[], int]) -> None:
    # Unwinding ends a measured command and removes scratch folders.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(main())
    except BenchError as error:
        log(f"error: {error}")
        sys.exit(2)
