"""Mutation testing by PIT, with its default mutators."""

import zipfile
from collections import Counter
from xml.etree import ElementTree

from .. import java
from ..coverage import sandbox
from ..environment import FRUGAL_JVM, join_classpath, run
from ..project import class_names
from .suite import Suite, junit

VERSION = "1.17.4"


def statuses(suite: Suite, patterns: list[str]) -> Counter[str]:
    """How many mutants of the classes that the patterns match are KILLED, SURVIVED, TIMED_OUT and so on."""
    work = suite.folder / "pit"
    # PIT mutates only folders.
    with zipfile.ZipFile(suite.project.classes) as jar:
        jar.extractall(work / "classes", [name for name in jar.namelist() if not name.startswith("META-INF/versions")])
    pit = java.libraries(f"org.pitest:pitest-command-line:{VERSION}", "org.pitest:pitest-junit5-plugin:1.2.1")
    tested = [work / "classes", suite.folder / "classes", *suite.project.classpath, *junit(), *pit]
    tests = [name.replace("/", ".") for name in class_names(suite.folder / "classes") if "$" not in name]
    options = {
        "classPath": ",".join(map(str, tested)),
        "mutableCodePaths": work / "classes",
        "targetClasses": ",".join(name for pattern in patterns for name in [pattern, f"{pattern}$*"]),
        "targetTests": ",".join(tests),
        "sourceDirs": work,
        "reportDir": work / "report",
        "outputFormats": "XML",
        "jvmArgs": ",".join([*FRUGAL_JVM, "-Xmx512m"]),
    }
    run(
        *[*sandbox(work), "java", *FRUGAL_JVM, "-cp", join_classpath([*junit(), *pit])],
        "org.pitest.mutationtest.commandline.MutationCoverageReport",
        *(f"--{name}={value}" for name, value in options.items()),
        "--includeLaunchClasspath=false",
    )
    return Counter(mutant.attrib["status"] for mutant in ElementTree.parse(work / "report/mutations.xml").getroot())
