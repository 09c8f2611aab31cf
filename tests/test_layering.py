"""The folders show the layers: a module includes only lower layers, and neighbours that its CMakeLists.txt names."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Lowest first. Each is a folder of modules, but for `cli`, which is one module.
LAYERS = ["support", "input", "model", "evidence", "execution", "synthesis", "features", "report", "cli"]
INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])(.+?)[">]', re.MULTILINE)
USES = re.compile(r"\sUSES((?:\s+[a-z_]+)+)")
# Headers of the operating system: a C header of POSIX, Linux, macOS or Windows.
SYSTEM = re.compile(
    r"(sys|linux|netinet|arpa)/.*|(unistd|fcntl|dlfcn|fnmatch|strings|poll|sched|signal|spawn|dirent|malloc|pwd)\.h"
    r"|(windows|io|direct|pthread)\.h|mach-o/.*|fika/support/platform/windows\.hpp"
)
MAY_CALL_THE_SYSTEM = {"support/platform", "support/process"}


def module_of(parts):
    return "cli" if parts[0] == "cli" else "/".join(parts[:2])


def modules_in(root):
    """Each module, with the names of those that it declares."""
    modules = {}
    for file in sorted((root / "src").glob("**/CMakeLists.txt")):
        if "fika_module(" in (text := file.read_text(encoding="utf-8")):
            uses = USES.search(text)
            modules[file.parent.relative_to(root / "src").as_posix()] = uses[1].split() if uses else []
    return modules


def fault_of(module, header, modules):
    if ".." in header.split("/"):
        return "leaves its folder"
    if SYSTEM.fullmatch(header) and module not in MAY_CALL_THE_SYSTEM:
        return "is the operating system's"
    if not header.startswith("fika/") or (used := module_of(header.split("/")[1:])) == module:
        return None
    if used not in modules:
        return "is of an unknown module"
    layer, used_layer = module.split("/")[0], used.split("/")[0]
    if layer != used_layer:
        return None if LAYERS.index(used_layer) < LAYERS.index(layer) else "is of a higher layer"
    if layer == "features":
        return "is of another feature"
    return None if used.split("/")[1] in modules[module] else "is of an undeclared neighbour"


def faults_in(root):
    modules, faults = modules_in(root), []
    for top in (root / "include/fika", root / "src"):
        for file in sorted(top.rglob("*.[ch]pp")):
            module, name = module_of(file.relative_to(top).parts), file.relative_to(root)
            if module not in modules or module.split("/")[0] not in LAYERS:
                faults.append(f"{name}: it is in no module of a layer")
                continue
            for _, header in INCLUDE.findall(file.read_text(encoding="utf-8")):
                if fault := fault_of(module, header, modules):
                    faults.append(f"{name}: {header} {fault}")
    try:
        TopologicalSorter({module.split("/")[-1]: uses for module, uses in modules.items()}).prepare()
    except CycleError as error:
        faults.append(f"modules use each other: {' '.join(sorted(set(error.args[1])))}")
    return faults


def test_modules_keep_to_their_layers():
    assert {module.split("/")[0] for module in modules_in(ROOT)} == set(LAYERS)
    assert faults_in(ROOT) == []


def test_every_module_has_tests_of_its_own():
    assert [module for module in modules_in(ROOT) if not any((ROOT / "tests" / module).glob("*_test.cpp"))] == []


def write_modules(root, modules):
    for module, uses in modules.items():
        (root / "src" / module).mkdir(parents=True)
        (root / "src" / module / "CMakeLists.txt").write_text(f"fika_module({module.split('/')[-1]} {uses})\n")


@pytest.mark.parametrize(
    ("file", "header", "fault"),
    [
        ("src/input/a/x.cpp", '"fika/cli/y.hpp"', "fika/cli/y.hpp is of a higher layer"),
        ("include/fika/input/a/x.hpp", "<fika/input/b/y.hpp>", "fika/input/b/y.hpp is of an undeclared neighbour"),
        ("src/input/b/x.cpp", '"fika/input/a/y.hpp"', None),
        ("src/features/d/x.cpp", '"fika/input/a/y.hpp"', None),
        ("src/features/d/x.cpp", '"fika/features/c/y.hpp"', "fika/features/c/y.hpp is of another feature"),
        ("src/cli/x.cpp", '"../input/a/y.hpp"', "../input/a/y.hpp leaves its folder"),
        ("src/cli/x.cpp", '"fika/input/z/y.hpp"', "fika/input/z/y.hpp is of an unknown module"),
        ("src/cli/x.cpp", "<unistd.h>", "unistd.h is the operating system's"),
        ("src/input/x.cpp", "<string>", "it is in no module of a layer"),
    ],
)
def test_a_breach_is_found(tmp_path, file, header, fault):
    write_modules(tmp_path, {"input/a": "", "input/b": "USES a", "features/c": "", "features/d": "USES c", "cli": ""})
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(f"#include {header}\n")
    assert faults_in(tmp_path) == ([f"{file}: {fault}"] if fault else [])


def test_a_cycle_is_found(tmp_path):
    write_modules(tmp_path, {"input/a": "USES b", "input/b": "USES a"})
    assert faults_in(tmp_path) == ["modules use each other: a b"]
