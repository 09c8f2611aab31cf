"""Real projects with quick tests, built from their published sources."""

import shutil
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from .. import java, maven
from ..environment import WORK, join_classpath, split_classpath

PLATFORM_LAUNCHER = "org.junit.platform:junit-platform-launcher:1.11.0"
JUNIT_4 = "junit:junit:4.13"
JAVAC_OPTIONS = ["-g", "-nowarn", "-source", "8", "-target", "8"]


@dataclass(frozen=True)
class Subject:
    coordinates: str
    junit: int

    @property
    def artifact(self) -> maven.Artifact:
        return maven.Artifact.parse(self.coordinates)

    @property
    def folder(self) -> Path:
        """Has main/ and test/ with the sources, and classes/ and test-classes/."""
        return WORK / "reduce" / f"{self.artifact.name}-{self.artifact.version}"

    @property
    def libraries(self) -> list[Path]:
        return split_classpath((self.folder / "classpath.txt").read_text())

    @property
    def classpath(self) -> list[Path]:
        return [self.folder / "classes", self.folder / "test-classes", *self.libraries]

    def java_files(self, root: str) -> list[Path]:
        return sorted((self.folder / root).rglob("*.java"))

    def build(self) -> None:
        if (self.folder / "classpath.txt").exists():
            return
        wanted = [replace(self.artifact, classifier=name) for name in ["sources", "test-sources"]]
        main, test, pom = maven.download([*wanted, replace(self.artifact, type="pom")])
        libraries = [found.file for found in maven.dependencies_of(pom.read_text("utf-8"))]
        if self.junit == 5:
            libraries = list(dict.fromkeys([*libraries, *java.libraries(PLATFORM_LAUNCHER)]))
        classpath = join_classpath([self.folder / "classes", *libraries])
        for jar, root, classes in [(main, "main", "classes"), (test, "test", "test-classes")]:
            with zipfile.ZipFile(jar) as archive:
                archive.extractall(self.folder / root)
            for file in self.java_files(root):
                file.write_bytes(_as_utf8(file.read_bytes()))
            resources_only = shutil.ignore_patterns("*.java")
            shutil.copytree(self.folder / root, self.folder / classes, ignore=resources_only, dirs_exist_ok=True)
            java.javac(*JAVAC_OPTIONS, "-cp", classpath, "-d", self.folder / classes, *self.java_files(root))
        # Written last: it marks the build as complete.
        (self.folder / "classpath.txt").write_text(join_classpath(libraries))


SUBJECTS = [Subject("commons-cli:commons-cli:1.9.0", 5), Subject("commons-validator:commons-validator:1.7", 4)]


def _as_utf8(source: bytes) -> bytes:
    try:
        return source.decode("utf-8").encode()
    except UnicodeDecodeError:
        return source.decode("iso-8859-1").encode()
