"""Builds the projects in fixtures/, runs them under JaCoCo, and reads the answers in their comments.

`//= Class.method VERDICT` stands on the line of a site. After it may come:
  from=A.m,B.n  the exact entry points
  kind=KIND     the kind of site
  shared        other code on the line ran differently, so a report of lines may answer `unknown`
"""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import cached_folder, files_below, java, javac, tool, write_files, write_jar

FIXTURES = Path(__file__).parent / "fixtures"
COVERAGE_ARGUMENTS = {
    "exec": ["--jacoco", "jacoco.exec", "--sources", "src"],
    "xml": ["--jacoco", "jacoco.xml", "--sources", "src"],
    "html": ["--jacoco", "html"],
}


@dataclass
class Expectation:
    file: str
    line: int
    target: str
    verdict: str
    shared: bool
    details: dict


def expectations(name):
    found = []
    for path, content in files_below(FIXTURES / name / "app").items():
        for number, line in enumerate(content.decode().splitlines(), 1):
            for clause in line.split("//= ")[1:]:
                target, verdict, *words = clause.split()
                details = dict(word.split("=") for word in words if "=" in word)
                found.append(Expectation(path, number, target, verdict, "shared" in words, details))
    return found


def brief(signature):
    """`Outer.Inner.method`."""
    return re.sub(r"^(?:[a-z]+\.)+", "", signature.partition("(")[0])


def resources(folder):
    return {name: content for name, content in files_below(folder).items() if name.startswith("META-INF/")}


def library():
    def build(folder):
        javac(FIXTURES / "library", folder / "classes", "--release", "8")
        write_jar(folder / "acme.jar", files_below(folder / "classes") | resources(FIXTURES / "library"))

    return cached_folder(files_below(FIXTURES / "library"), build) / "acme.jar"


def compile_app(compiler, folder):
    """Returns the JDK that can run the result, and what else must be on the class path."""
    sources, classes, acme = folder / "src", folder / "classes", folder / "acme.jar"
    if compiler == "ecj":
        java("-jar", tool("ecj.jar"), "-11", "-g", "-nowarn", "-cp", acme, "-d", classes, sources)
    elif compiler == "kotlin":
        stdlib = tool("kotlin") / "kotlin-stdlib.jar"
        java(
            "-cp",
            tool("kotlin") / "*",
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-no-stdlib",
            "-no-reflect",
            "-cp",
            f"{acme}:{stdlib}",
            "-d",
            classes,
            sources,
        )
        return None, [stdlib]
    elif compiler == "lombok":
        javac(sources, classes, "-g", "-cp", f"{acme}:{tool('lombok.jar')}", "-processorpath", tool("lombok.jar"))
    elif compiler.startswith("jdk"):
        javac(sources, classes, "-g", "-cp", acme, home=tool(compiler))
        return tool(compiler), []
    else:
        javac(sources, classes, "-g:none" if compiler == "no-debug" else "-g", "-cp", acme)
    return None, []


def sample(name, compiler="javac"):
    """A folder with src/, classes/, app.jar, acme.jar, the three forms of coverage, and calls.txt: what really ran."""

    def build(folder):
        write_files(folder / "src", files_below(FIXTURES / name / "app"))
        write_files(folder, {"acme.jar": library().read_bytes()})
        home, runtime = compile_app(compiler, folder)
        write_jar(folder / "app.jar", files_below(folder / "classes") | resources(folder / "src"))
        classpath = ":".join(map(str, [folder / "app.jar", folder / "acme.jar", *runtime]))
        javac(FIXTURES / name / "test", folder / "test-classes", "-cp", classpath, home=home)
        calls = java(
            f"-javaagent:{tool('jacocoagent.jar')}=destfile=jacoco.exec,includes=depot.*",
            "-cp",
            f"{classpath}:test-classes",
            "Drive",
            cwd=folder,
            home=home,
        )
        (folder / "calls.txt").write_text(calls)
        java(
            "-jar",
            tool("jacococli.jar"),
            "report",
            "jacoco.exec",
            "--classfiles",
            "classes",
            "--sourcefiles",
            "src",
            "--html",
            "html",
            "--xml",
            "jacoco.xml",
            cwd=folder,
        )

    return cached_folder((files_below(FIXTURES / name), library(), compiler), build)
