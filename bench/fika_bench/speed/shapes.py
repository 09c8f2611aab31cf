"""Generated programs whose shapes break naive tools. javac compiles each once."""

import hashlib
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import java
from ..environment import WORK, join_classpath, log
from ..project import Project

_CALL = "lib0.Library.touch();"
_LINES_PER_METHOD = 50


@dataclass(frozen=True)
class Program:
    types: dict[str, str]
    """Declarations in the package `app`, by name."""
    sites: int
    paths: int
    libraries: int = 1


@dataclass(frozen=True)
class Shape:
    generate: Callable[[int], Program]
    size: int
    """The larger of the two sizes that are measured."""


def implementations(count: int) -> Program:
    """Each implementation calls the interface again, so dispatch has count * count edges."""
    members = f"public void run(Step next) {{\nnext.run(this);\nwork();\n}}\nprivate void work() {{\n{_CALL}\n}}"
    types = {f"Step{i}": f"public class Step{i} implements Step {{\n{members}\n}}" for i in range(count)}
    return Program({"Step": "public interface Step {\nvoid run(Step next);\n}", **types}, sites=count, paths=count)


def hidden_implementations(count: int) -> Program:
    """The same, but none is public, so the search from each site passes through all the others."""
    members = f"void run(Step next) {{\nnext.run(this);\n{_CALL}\n}}"
    types = {f"Step{i}": f"class Step{i} extends Step {{\n{members}\n}}" for i in range(count)}
    start = "public static void start(Step first) {\nfirst.run(first);\n}"
    return Program(
        {"Step": f"public abstract class Step {{\nabstract void run(Step next);\n{start}\n}}", **types},
        sites=count,
        paths=count,
    )


def chain(depth: int) -> Program:
    """The last link has a second caller, so the whole chain has to be searched."""
    links = [f"private void step{i}() {{\nstep{i + 1}();\n}}" for i in range(depth)]
    ends = ["public void start() {\nstep0();\n}", f"private void step{depth}() {{\n{_CALL}\n}}"]
    ends.append(f"public void shortcut() {{\nstep{depth}();\n}}")
    return Program(_class("Chain", links + ends), sites=1, paths=2)


def shared_helper(callers: int) -> Program:
    methods = [f"public void entry{i}() {{\nhelp();\n}}" for i in range(callers)]
    return Program(_class("Facade", [*methods, f"private void help() {{\n{_CALL}\n}}"]), sites=1, paths=callers)


def long_file(lines: int) -> Program:
    body = "".join(f"x = x * 31 + {line};\n" for line in range(_LINES_PER_METHOD - 4))
    methods = [f"public int hash{i}(int x) {{\n{body}{_CALL}\nreturn x;\n}}" for i in range(lines // _LINES_PER_METHOD)]
    return Program(_class("Hashes", methods), sites=len(methods), paths=len(methods))


def jars(count: int) -> Program:
    methods = [f"public void use{i}() {{\nlib{i}.Library.touch();\n}}" for i in range(count)]
    return Program(_class("Client", methods), sites=count, paths=count, libraries=count)


SHAPES = {
    "implementations of one interface": Shape(implementations, 10_000),
    "the same, none of them public": Shape(hidden_implementations, 10_000),
    "depth of a call chain": Shape(chain, 10_000),
    "public methods over one helper": Shape(shared_helper, 10_000),
    "lines in one source file": Shape(long_file, 100_000),
    "jars on the classpath": Shape(jars, 1_000),
}


def build(name: str, program: Program) -> Project:
    folder = WORK / "shapes" / f"{name}-{hashlib.sha256(repr(program).encode()).hexdigest()[:12]}"
    if not (folder / "classpath.txt").exists():
        log(f"compiling {name}")
        shutil.rmtree(folder, ignore_errors=True)
        packages = [f"lib{i}" for i in range(program.libraries)]
        library = {"Library": "public class Library {\npublic static void touch() {}\n}"}
        files = _write(folder / "sources", "app", program.types)
        files += [file for package in packages for file in _write(folder / "library-sources", package, library)]
        (folder / "files").write_text("".join(f'"{file}"\n' for file in files))
        java.javac("-d", folder / "classes", f"@{folder}/files")
        _pack(folder / "classes/app", folder / "project.jar")
        classpath = [_pack(folder / "classes" / package, folder / f"{package}.jar") for package in packages]
        (folder / "classpath.txt").write_text(join_classpath(classpath))
    return Project.in_folder(folder)


def _class(name: str, members: list[str]) -> dict[str, str]:
    return {name: "\n".join([f"public class {name} {{", *members, "}"])}


def _write(root: Path, package: str, types: dict[str, str]) -> list[Path]:
    (root / package).mkdir(parents=True)
    files = {root / package / f"{name}.java": declaration for name, declaration in types.items()}
    for file, declaration in files.items():
        file.write_text(f"package {package};\n{declaration}\n")
    return list(files)


def _pack(package: Path, jar: Path) -> Path:
    with zipfile.ZipFile(jar, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(package.iterdir()):
            archive.write(file, f"{package.name}/{file.name}")
    return jar
