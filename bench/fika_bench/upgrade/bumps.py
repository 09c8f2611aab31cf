"""Published artifacts, each with a later major version of one of its dependencies."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import java, maven
from ..environment import Argument, join_classpath, run
from ..product import Product

BUMPS = [
    ("com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.13.5", "org.yaml:snakeyaml:2.0"),
    ("org.apache.jclouds:jclouds-core:1.9.3", "com.google.guava:guava:33.4.0-jre"),
    ("org.apache.lucene:lucene-queryparser:7.7.3", "org.apache.lucene:lucene-core:8.11.4"),
]


@dataclass(frozen=True)
class Bump:
    project: Path
    classpath: list[Path]
    """With the old version."""
    old: Path
    new: Path

    @staticmethod
    def download(project: str, library: str) -> "Bump":
        jar, *classpath = java.libraries(project)
        [new] = maven.download([maven.Artifact.parse(library)])
        [old] = [entry for entry in classpath if entry.parent.parent == new.parent.parent]
        return Bump(jar, classpath, old, new)

    def __str__(self) -> str:
        return f"{self.project.stem}: {self.old.stem} to {self.new.stem}"

    @property
    def new_classpath(self) -> list[Path]:
        return [self.new if entry == self.old else entry for entry in self.classpath]

    def command(self, product: Product) -> list[Argument]:
        versions: list[Argument] = ["--old", self.old, "--new", self.new]
        classpath = ["--classpath", join_classpath(self.classpath)]
        return [product.executable, "upgrade", self.project, *classpath, *versions, "--format", "json"]

    def report(self, product: Product) -> Any:
        return json.loads(run(*self.command(product)))
