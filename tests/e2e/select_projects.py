"""Built projects for `select`, and checkouts in which they have just been changed.

Only the new revision needs classes. So each project is compiled once, and a test makes up the revision before it.
"""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness import cached_folder, fika, javac, tool, write_files

FIXTURES = Path(__file__).parent / "fixtures/select"
POM = "<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>{}</artifactId>{}</project>"
GIT_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")},
}


def git(folder, *arguments):
    done = subprocess.run(["git", *arguments], cwd=folder, env=os.environ | GIT_ENV, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def libraries():
    jars = [tool(name) for name in ("junit-console.jar", "testng.jar", "jcommander.jar", "slf4j-api.jar")]
    return ":".join(map(str, jars + sorted(tool("frameworks").glob("*.jar"))))


def files_of(name):
    """A fixture holds a whole project, each file after a line `=== PATH`."""
    _, *parts = re.split(r"^=== (.*)\n", (FIXTURES / f"{name}.txt").read_text("utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def build(folder, *options, classpath=None):
    """Leaves what Maven would."""
    classpath = classpath or libraries()
    for sources, classes in (("main", "classes"), ("test", "test-classes")):
        path = f"{folder}/target/classes:{classpath}"
        javac(
            folder / "src" / sources / "java", folder / "target" / classes, "-g", "-parameters", "-cp", path, *options
        )
        if (resources := folder / "src" / sources / "resources").exists():
            shutil.copytree(resources, folder / "target" / classes, dirs_exist_ok=True)
    (folder / "target/fika-classpath.txt").write_text(classpath)


def built(name, *options):
    files = {"pom.xml": POM.format(name, ""), ".gitignore": "target/\nbuild/\n.gradle/\n"} | files_of(name)

    def make(folder):
        write_files(folder, files)
        build(folder, *options)

    return cached_folder((files, options, libraries()), make)


@dataclass
class Checkout:
    root: Path
    project: Path

    @staticmethod
    def of(project, folder, below=""):
        root = folder / "repository"
        shutil.copytree(project, root / below)
        git(root, "init", "-q", "-b", "main")
        return Checkout(root, root / below)

    def file(self, name):
        """A name without a folder is that of a source file or resource."""
        found = [] if "/" in name else list((self.project / "src").rglob(name))
        return found[0] if found else self.project / name

    def commit(self, message="Change"):
        git(self.root, "add", "-A")
        git(self.root, "commit", "-q", "--allow-empty", "-m", message)
        return self

    def commit_as_before(self, edits, message="Start"):
        """Commits the project with `edits`, then puts its files back.

        An edit is a pair of the present text and the earlier one, or the whole earlier text, or None for no file.
        """
        present = {self.file(name): edit for name, edit in edits.items()}
        saved = {path: (path.read_bytes(), path.stat()) for path in present if path.exists()}
        for path, edit in present.items():
            if isinstance(edit, tuple):
                assert edit[0] in path.read_text("utf-8"), edit
                edit = path.read_text("utf-8").replace(*edit, 1)
            path.unlink(missing_ok=True)
            write_files(path.parent, {} if edit is None else {path.name: edit})
        self.commit(message)
        for path in present:
            path.unlink(missing_ok=True)
            if path in saved:
                path.write_bytes(saved[path][0])
                os.utime(path, ns=(saved[path][1].st_atime_ns, saved[path][1].st_mtime_ns))
        return self

    def change(self, edits):
        """Makes the last commit lead from the project with `edits` to the project as it was built."""
        return self.commit_as_before(edits).commit()

    def fika(self, *options, start="HEAD~", command="select", **keywords):
        return fika(command, ".", "--from", start, *options, cwd=self.project, **keywords)

    def select(self, *options, **keywords):
        return json.loads(self.fika("--format", "json", *options, **keywords).stdout)


def short(test):
    return test if ".feature" in test else test.partition(".")[2]


def related(document):
    return {short(test["test"]) for test in document["related"]}


def disconnected(document):
    return {short(test["test"]): test["kind"] for test in document["disconnected"]}
