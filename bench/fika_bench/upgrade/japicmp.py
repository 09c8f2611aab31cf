"""What japicmp says has changed between two jars."""

from collections import defaultdict
from xml.etree import ElementTree

from .. import maven
from ..environment import FRUGAL_JVM, join_classpath, run, scratch_folder
from .bumps import Bump

VERSION = "0.23.1"


def findings(bump: Bump) -> dict[str, set[str]]:
    """The types of change, such as METHOD_REMOVED, of each class, field and method, named as the product names them."""
    [tool] = maven.download([maven.Artifact("com.github.siom79.japicmp", "japicmp", VERSION, "jar-with-dependencies")])
    with scratch_folder() as scratch:
        options = ["-a", "private", "--include-synthetic", "--ignore-missing-classes", "--no-annotations", "-m"]
        for side, jar, classpath in [("old", bump.old, bump.classpath), ("new", bump.new, bump.new_classpath)]:
            options += [f"--{side}", str(jar), f"--{side}-classpath", join_classpath(classpath)]
        run("java", *FRUGAL_JVM, "-jar", tool, *options, "--xml-file", scratch / "changes.xml")
        document = ElementTree.parse(scratch / "changes.xml")

    found: dict[str, set[str]] = defaultdict(set)

    def add(subject: str, element: ElementTree.Element, *paths: str) -> None:
        for path in ["", *paths]:
            changes = element.findall(f"{path}compatibilityChanges/compatibilityChange")
            found[subject.replace("$", ".")].update(change.attrib["type"] for change in changes)

    for changed in document.iter("class"):
        owner = changed.attrib["fullyQualifiedName"]
        add(owner, changed, "superclass/", "interfaces/interface/")
        for field in changed.iter("field"):
            add(f"{owner}.{field.attrib['name']}", field)
        for method in [*changed.iter("method"), *changed.iter("constructor")]:
            name = "<init>" if method.tag == "constructor" else method.attrib["name"]
            parameters = ", ".join(parameter.attrib["type"] for parameter in method.iter("parameter"))
            signature = f"{owner}.{name}({parameters})".replace("$", ".")
            add(signature, method)
            # Of a method that went together with the one that it overrode, japicmp flags only the latter.
            if method.get("changeStatus") == "REMOVED":
                found[signature].add("METHOD_REMOVED")
    return found
