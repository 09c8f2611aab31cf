"""Compares each module's class path and scopes with what Maven or Gradle prints for a built project."""

import argparse
import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from .environment import log, run, scratch_folder
from .product import add_product_argument
from .table import print_table

# For each module's name, the scope of each dependency.
ClassPaths = dict[str, dict[str, str]]
Modules = list[dict[str, Any]]

MAVEN_LINE = re.compile(
    r"^ +\S+?:(?:jar|test-jar|bundle):\S*?:(compile|runtime|provided|system|test):(/.*?)(?: \(| --|$)"
)
GRADLE_TASK = "allprojects { tasks.register('printDependencies', DependencyReportTask) }"
GRADLE_CACHE = Path(os.environ.get("GRADLE_USER_HOME", Path.home() / ".gradle"), "caches/modules-2/files-2.1")


def printed_by_maven(program: str, folder: Path, options: list[str]) -> ClassPaths:
    """Dependencies are named by their files. Compiling first makes Maven name the class folders of other modules."""
    with scratch_folder() as scratch:
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
        output = [f"-DoutputFile={scratch}/${{project.artifactId}}", "-DoutputAbsoluteArtifactFilename"]
        run(program, "--batch-mode", "--quiet", "test-compile", goal, *output, *options, cwd=folder)
        return {
            file.name: {
                os.path.realpath(found[2]): found[1].replace("system", "provided")
                for found in map(MAVEN_LINE.match, file.read_text().splitlines())
                if found and Path(found[2]).exists()
            }
            for file in scratch.iterdir()
        }


def gradle_components(report: str, configuration: str) -> set[str]:
    """The projects, and the libraries that have a jar, in the tree of one configuration."""
    tree = re.search(rf"^{configuration}\b.*\n((?:.+\n)*)", report, re.MULTILINE)
    components = set()
    for node in re.findall(r"--- (.*?)(?: \(\*\))?$", tree[1] if tree else "", re.MULTILINE):
        asked, _, chosen = node.partition(" -> ")
        name = chosen if ":" in chosen else ":".join([*asked.split(":")[:2], chosen]) if chosen else asked
        if node.endswith("(c)"):
            continue
        if name.startswith("project "):
            components.add(name.removeprefix("project :"))
        elif any(GRADLE_CACHE.joinpath(*name.split(":")).glob("*/*.jar")):
            components.add(name)
    return components


def gradle_scopes(report: str) -> dict[str, str]:
    """Of a library that is compiled against one version and runs with another, the second counts."""
    runtime, compiled = gradle_components(report, "runtimeClasspath"), gradle_components(report, "compileClasspath")
    tests = gradle_components(report, "testRuntimeClasspath") | gradle_components(report, "testCompileClasspath")

    def is_among(name: str, others: set[str]) -> bool:
        return any(name.split(":")[:2] == other.split(":")[:2] for other in others)

    return (
        dict.fromkeys(tests, "test")
        | {name: "provided" for name in compiled if not is_among(name, runtime)}
        | {name: "compile" if is_among(name, compiled) else "runtime" for name in runtime}
    )


def printed_by_gradle(program: str, folder: Path, options: list[str]) -> ClassPaths:
    with scratch_folder() as scratch:
        (scratch / "print.gradle").write_text(GRADLE_TASK)
        script = ["-I", str(scratch / "print.gradle")]
        text = run(program, "--no-daemon", "--quiet", *script, "printDependencies", *options, cwd=folder)
    _, *parts = re.split(r"^(?:Root project|Project) ':?(.*?)'.*\n-+$", text, flags=re.MULTILINE)
    reports = dict(zip(parts[::2], parts[1::2], strict=True))
    # A project's tests can depend on the project itself.
    return {
        name: {key: scope for key, scope in gradle_scopes(report).items() if key != name}
        for name, report in reports.items()
    }


def found_for_maven(modules: Modules) -> ClassPaths:
    return {
        module["name"]: {os.path.realpath(each["path"]): each["scope"] for each in module["dependencies"]}
        for module in modules
    }


def found_for_gradle(modules: Modules) -> ClassPaths:
    """Gradle prints components. It leaves out classifiers, and the folders of tests that are added as plain files."""

    def component(dependency: dict[str, Any]) -> str | None:
        path = Path(dependency["path"])
        if not dependency["isModule"]:
            return ":".join(dependency["name"].split(":")[:3])
        owners = [module for module in modules if path.is_relative_to(module["folder"])]
        return None if path.name == "test" else max(owners, key=lambda module: len(module["folder"]))["name"]

    return {
        module["name"]: {name: each["scope"] for each in reversed(module["dependencies"]) if (name := component(each))}
        for module in modules
    }


def differences(printed: dict[str, str], found: dict[str, str], ordered: bool) -> list[str]:
    faults = [
        f"{name} is {found.get(name, 'absent')}, but the build says {printed.get(name, 'absent')}"
        for name in sorted(printed | found)
        if printed.get(name) != found.get(name)
    ]
    orders = [[name for name, scope in each.items() if scope in ("compile", "runtime")] for each in (printed, found)]
    return faults or (["the run-time class path is in another order"] if ordered and orders[0] != orders[1] else [])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further options go to the build tool, which is run.")
    parser.add_argument("folder", type=Path, help="a project that was built with the extension or the init script")
    parser.add_argument("--tool", help="the build tool's program; default: mvn or gradle")
    add_product_argument(parser)
    arguments, options = parser.parse_known_args()
    folder = arguments.folder.resolve()
    with scratch_folder() as output:
        summary = run(arguments.product.executable, "analyze", folder, "--sites-only", "--format", "json", cwd=output)
    modules = json.loads(summary)["modules"]
    if is_maven := (folder / "pom.xml").exists():
        printed, found = printed_by_maven(arguments.tool or "mvn", folder, options), found_for_maven(modules)
    else:
        printed, found = printed_by_gradle(arguments.tool or "gradle", folder, options), found_for_gradle(modules)

    faults = [
        f"{name}: {fault}" for name in found for fault in differences(printed.get(name, {}), found[name], is_maven)
    ]
    for fault in faults:
        log(fault)
    if left_out := sorted(name for name in printed if printed[name] and name not in found):
        log(f"Not modules of the analysis, as befits only a parent or an unbuilt module: {', '.join(left_out)}")
    scopes = Counter(scope for name in found for scope in printed.get(name, {}).values())
    print_table("Class paths", [{"Project": folder.name, "Modules": len(found), **scopes, "Differences": len(faults)}])
    return 1 if faults else 0
