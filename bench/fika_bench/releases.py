"""The pinned releases of the corpus, and their download."""

import shutil
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from . import maven
from .environment import join_classpath
from .maven import Artifact


@dataclass(frozen=True)
class Release:
    coordinates: str
    publishes_tests: bool = False
    test_libraries: tuple[str, ...] = ()
    """For a published POM that leaves out its test dependencies."""

    @property
    def artifact(self) -> Artifact:
        return Artifact.parse(self.coordinates)


RELEASES = {
    release.artifact.name: release
    for release in [
        Release("org.apache.commons:commons-text:1.15.0", publishes_tests=True),
        Release("org.mybatis:mybatis:3.5.19"),
        Release("commons-validator:commons-validator:1.11.0", publishes_tests=True),
        Release("org.apache.commons:commons-compress:1.28.0", publishes_tests=True),
        Release("org.apache.commons:commons-configuration2:2.15.1", publishes_tests=True),
        Release("org.apache.tika:tika-core:3.2.3", publishes_tests=True),
        Release(
            "org.apache.flink:flink-core:2.3.0",
            publishes_tests=True,
            test_libraries=("org.apache.flink:flink-test-utils-junit:2.3.0", "org.mockito:mockito-core:5.14.2"),
        ),
        Release("tech.tablesaw:tablesaw-json:0.44.4"),
        Release("org.apache.pdfbox:pdfbox:3.0.8"),
        Release("org.apache.calcite:calcite-core:1.42.0"),
    ]
}


def download(release: Release, folder: Path) -> None:
    """Lays out the jar, its sources and its classpaths. Dependencies stay in Maven's repository."""
    artifact = release.artifact
    wanted = [artifact, replace(artifact, classifier="sources"), replace(artifact, type="pom")]
    if release.publishes_tests:
        wanted.append(replace(artifact, classifier="tests"))
    jar, sources, pom, *tests = maven.download(wanted)
    dependencies = [found for found in maven.dependencies_of(pom.read_text("utf-8")) if found.file.suffix == ".jar"]

    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(jar, folder / "project.jar")
    shutil.copyfile(sources, folder / "sources.jar")
    with zipfile.ZipFile(sources) as archive:
        archive.extractall(folder / "sources")
    test_classpath = [*tests, *(found.file for found in dependencies)]
    if release.test_libraries:
        test_classpath += maven.resolve(map(Artifact.parse, release.test_libraries))
    (folder / "test-classpath.txt").write_text(join_classpath(test_classpath))
    # Written last: it marks the download as complete.
    (folder / "classpath.txt").write_text(join_classpath(found.file for found in dependencies if found.scope != "test"))
