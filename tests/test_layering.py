"""A module may include only itself and the modules of lower layers."""

import re
from pathlib import Path

import pytest

# Lowest first.
LAYERS = [
    {"base"},
    {"archive", "classfile", "process"},
    {"program", "workspace", "flow", "vcs"},
    {"callgraph", "source", "sequence"},
    {"coverage", "jvm", "junit"},
    {"reach"},
    {"scenario", "gate", "library", "generate", "verify", "symbolic", "select", "reduce"},
    {"report"},
    {"cli"},
]
LAYER_OF = {module: layer for layer, modules in enumerate(LAYERS) for module in modules}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)


def fault_of(module, header):
    if ".." in header.split("/"):
        return "leaves its folder"
    if not header.startswith("fika/") or (used := header.split("/")[1]) == module:
        return None
    if used not in LAYER_OF:
        return "is of an unknown module"
    return None if LAYER_OF[used] < LAYER_OF[module] else "is not of a lower layer"


def faults_in(root):
    faults = []
    for top in (root / "include/fika", root / "src"):
        for file in sorted(path for path in top.rglob("*") if path.is_file()):
            module, name = file.relative_to(top).parts[0], file.relative_to(root)
            if module not in LAYER_OF:
                faults.append(f"{name}: {module} has no layer")
                continue
            for header in INCLUDE.findall(file.read_text(encoding="utf-8")):
                if fault := fault_of(module, header):
                    faults.append(f"{name}: {header} {fault}")
    return faults


def test_modules_include_only_lower_layers():
    root = Path(__file__).parents[1]
    assert (root / "src/base").is_dir()
    assert faults_in(root) == []


@pytest.mark.parametrize(
    ("file", "header", "fault"),
    [
        ("src/base/a.cpp", '"fika/cli/b.hpp"', "fika/cli/b.hpp is not of a lower layer"),
        ("include/fika/archive/a.hpp", "<fika/classfile/b.hpp>", "fika/classfile/b.hpp is not of a lower layer"),
        ("src/cli/a.cpp", '"../archive/zip.hpp"', "../archive/zip.hpp leaves its folder"),
        ("src/cli/a.cpp", '"fika/misc/b.hpp"', "fika/misc/b.hpp is of an unknown module"),
        ("src/misc/a.cpp", "<string>", "misc has no layer"),
    ],
)
def test_a_breach_is_found(tmp_path, file, header, fault):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"#include {header}\n")
    assert faults_in(tmp_path) == [f"{file}: {fault}"]
