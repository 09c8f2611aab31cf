"""Runs the tests of a Maven build that has JaCoCo, with the tracing agent in the same JVMs."""

import argparse
import shutil
from pathlib import Path

from .coverage import tracing_agent
from .environment import FRUGAL_JVM, BenchError, log, run, scratch_folder
from .maven import LIST_GOAL

TRACE_FOLDER = "target/fika-trace"


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/trace", description=__doc__)
    parser.add_argument("folder", type=Path, help="the build. Its earlier traces and .exec files are deleted")
    parser.add_argument("maven", nargs=argparse.REMAINDER, help="further arguments of mvn")
    arguments = parser.parse_args()
    record(arguments.folder.resolve(), arguments.maven)
    return 0


def record(folder: Path, maven_arguments: list[str]) -> None:
    for earlier in list(folder.glob(f"**/{TRACE_FOLDER}")):
        shutil.rmtree(earlier)
    for earlier in list(folder.glob("**/target/jacoco.exec")):
        earlier.unlink()
    listing = f"{TRACE_FOLDER}/dependencies.txt"
    with scratch_folder() as scratch:
        # A JVM reads this variable after its command line, which has JaCoCo's agent. Tests run in the module's folder.
        options = [*FRUGAL_JVM, *tracing_agent(scratch), "-Dfika.trace.project=target/classes"]
        options += [f"-Dfika.trace.listing={listing}", f"-Dfika.trace.output={TRACE_FOLDER}"]
        goals = ["compile", LIST_GOAL, "test", f"-DoutputFile={listing}", "-DoutputAbsoluteArtifactFilename"]
        command = ["mvn", "-B", *goals, "-Djacoco.dumpOnExit=false", *maven_arguments]
        run(*command, cwd=folder, env={"_JAVA_OPTIONS": " ".join(options)})
    if not (traces := traces_in(folder)):
        raise BenchError(f"no test of {folder} ran with JaCoCo's agent")
    log("\n".join(f"traced: {trace}" for trace in traces))


def traces_in(folder: Path) -> list[Path]:
    """The folder of each module's trace."""
    return sorted(trace.parent for trace in folder.glob(f"**/{TRACE_FOLDER}/trace.txt"))
