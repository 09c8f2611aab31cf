"""Compiles every program under java/, which fails on any warning. scripts/lint runs this."""

from . import java
from .environment import BENCH
from .generate import quality
from .reduce import subjects
from .selection import checkout
from .speed import baseline

_JACOCO = f"org.jacoco:org.jacoco.core:{java.JACOCO_VERSION}"
_LIBRARIES = {
    "baseline": baseline._LIBRARIES,
    "branches": [_JACOCO],
    "probes": [_JACOCO],
    "reduce": [subjects.PLATFORM_LAUNCHER, subjects.JUNIT_4],
    "replay": ["org.junit.platform:junit-platform-launcher:1.14.0", checkout._EKSTAZI],
    "resolver": ["org.apache.maven:maven-core:3.9.11"],
    "runner": ["org.junit.platform:junit-platform-console-standalone:1.14.5"],
    "suite": ["org.junit.platform:junit-platform-launcher:1.14.0"],
    "mutants": [quality.ASM],
    "methods": ["org.ow2.asm:asm-tree:9.9.1"],
    "trace": ["org.ow2.asm:asm-tree:9.9.1"],
}

if __name__ == "__main__":
    for folder in sorted((BENCH / "java").iterdir()):
        java.program(folder.name, java.libraries(*_LIBRARIES[folder.name]) if folder.name in _LIBRARIES else [])
