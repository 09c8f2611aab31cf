"""The processor time of a command and all its descendants."""

import os
import subprocess
from pathlib import Path

from ..environment import Argument, BenchError

_SAMPLE_SECONDS = 0.2


def run_and_count(command: list[Argument], cwd: Path) -> float:
    """Returns seconds, a little too few: a JVM that is killed in its own namespace shows in nobody's `getrusage`."""
    ticks: dict[int, int] = {}
    errors = cwd / "stderr.txt"
    with errors.open("w") as stream, subprocess.Popen(command, cwd=cwd, stdout=stream, stderr=stream) as process:
        while process.returncode is None:
            _sample(process.pid, ticks)
            try:
                process.wait(_SAMPLE_SECONDS)
            except subprocess.TimeoutExpired:
                continue
    if process.returncode != 0:
        raise BenchError(f"{command[0]} exited with {process.returncode}:\n{errors.read_text()[-3000:]}")
    return sum(ticks.values()) / os.sysconf("SC_CLK_TCK")


def _sample(pid: int, ticks: dict[int, int]) -> None:
    folder = Path(f"/proc/{pid}")
    try:
        name, _, rest = (folder / "stat").read_text().rpartition(")")
        user, system = rest.split()[11:13]
        ticks[pid] = int(user) + int(system)
        # A JVM has many threads, and may start no process.
        tasks = [] if name.endswith("(java") else list(folder.glob("task/*/children"))
        children = [int(child) for task in tasks for child in task.read_text().split()]
    except OSError:
        return
    for child in children:
        _sample(child, ticks)
