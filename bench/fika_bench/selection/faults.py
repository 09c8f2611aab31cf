"""Faults to seed in a project's text. They are found by patterns, with no help from the product.

Most throw, so that every test that gets there fails. One that does not compile is passed over by the caller.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

_THROW = ' if (true) throw new IllegalStateException("seeded"); '
_METHOD = re.compile(
    r"^[ \t]+((?:public|protected|private|static) [\w<>\[\],.? ]*? (\w+)\([^;{}]*?\)[\w\s,.]*)\{", re.MULTILINE
)
_CLASS = re.compile(r"^(?:public |final |abstract )*class (\w+)[^{]*\{", re.MULTILINE)
_CONSTANT = re.compile(r"static final (?:int|long|char|String) (?!serialVersionUID)\w+ = (\d+|'.'|\"[^\n]*\");")
_ANNOTATION = re.compile(
    r"^[ \t]*@(?!Override|Deprecated|Suppress|Functional|interface)\w+(?:\([^\n]*\))?[ \t]*$", re.MULTILINE
)
_OBJECT_METHODS = ["public String toString()", "public int hashCode()", "public boolean equals(Object other)"]


@dataclass(frozen=True)
class Fault:
    file: Path
    start: int
    end: int
    replacement: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]

    def __str__(self) -> str:
        return f"{self.file.name}:{read(self.file).count(chr(10), 0, self.start) + 1}"


def read(file: Path) -> str:
    """One character for each byte, so that writing it back changes nothing else."""
    return file.read_bytes().decode("latin-1")


class Project:
    def __init__(self, folder: Path) -> None:
        def texts(*patterns: str) -> dict[Path, str]:
            return {file: read(file) for pattern in patterns for file in sorted(folder.glob(pattern)) if file.is_file()}

        self.main = texts("src/main/java/**/*.java")
        self.code = self.main | texts("src/test/java/**/*.java")
        self.resources = texts("src/*/resources/**/*")
        self.services = {file: text for file, text in self.resources.items() if file.parent.name == "services"}

    def named_in(self, texts: list[str]) -> dict[Path, str]:
        """The sources of the classes whose full names are in these texts."""
        names = {name for text in texts for name in re.findall(r"(?:\w+\.)+[A-Z]\w*", text)}
        ends = tuple(f"/{name.replace('.', '/')}.java" for name in names)
        return {file: text for file, text in self.code.items() if str(file).endswith(ends)}


def _throws(sources: dict[Path, str]) -> Iterator[Fault]:
    for file, text in sources.items():
        for method in _METHOD.finditer(text):
            yield Fault(file, method.end(), method.end(), _THROW)


def _deletions(files: dict[Path, str], pattern: re.Pattern[str]) -> Iterator[Fault]:
    for file, text in files.items():
        for found in pattern.finditer(text):
            yield Fault(file, *found.span(), "")


def _methods(project: Project) -> Iterator[Fault]:
    yield from _throws(project.main)
    for file, text in project.main.items():
        for condition in re.finditer(r"^\s+if (\(.*\)) \{\r?$", text, re.MULTILINE):
            yield Fault(file, *condition.span(1), f"(!{condition[1]})")


def _constants(project: Project) -> Iterator[Fault]:
    for file, text in project.code.items():
        for constant in _CONSTANT.finditer(text):
            value = constant[1]
            yield Fault(file, *constant.span(1), {"'": "'~'", '"': f'"~" + {value}'}.get(value[0], f"1 + {value}"))


def _new_overrides(project: Project) -> Iterator[Fault]:
    by_name = {file.stem: text for file, text in project.main.items()}
    for file, text in project.main.items():
        if not (declaration := _CLASS.search(text)):
            continue
        parent = re.search(r"extends (\w+)", declaration[0])
        inherited = [method[1] for method in _METHOD.finditer(by_name.get(parent[1], "") if parent else "")]
        own = {method[2] for method in _METHOD.finditer(text)}
        for header in inherited + _OBJECT_METHODS:
            if header.partition("(")[0].split()[-1] not in own and not re.match(
                r"[\w ]*(private|static|final) ", header
            ):
                body = ' { throw new IllegalStateException("seeded"); }'
                yield Fault(file, declaration.end(), declaration.end(), f" @Override {header}{body}")


def _deleted_overrides(project: Project) -> Iterator[Fault]:
    return _deletions(project.main, re.compile(r"^([ \t]+)@Override\s[^;{]*\{.*?^\1\}", re.MULTILINE | re.DOTALL))


def _initialisers(project: Project) -> Iterator[Fault]:
    for file, text in project.main.items():
        if declaration := _CLASS.search(text):
            yield Fault(file, declaration.end(), declaration.end(), f" static {{{_THROW}}}")


def _reflection(project: Project) -> Iterator[Fault]:
    strings = [string for text in project.code.values() for string in re.findall(r'"[\w.$]+"', text)]
    others = [text for file, text in project.resources.items() if file not in project.services]
    return _throws(project.named_in(strings + others))


def _services(project: Project) -> Iterator[Fault]:
    yield from _throws(project.named_in(list(project.services.values())))
    yield from _deletions(project.services, re.compile(r"^\w.*", re.MULTILINE))


def _injected(project: Project) -> Iterator[Fault]:
    bean = re.compile(r"^@(Service|Repository|Component|Named)\b[^{]* implements ", re.MULTILINE)
    return _throws({file: text for file, text in project.main.items() if bean.search(text)})


def _resources(project: Project) -> Iterator[Fault]:
    for file, text in project.resources.items():
        if file not in project.services and "\0" not in text:
            yield Fault(file, len(text) * 3 // 4, len(text), "")


KINDS: dict[str, Callable[[Project], Iterator[Fault]]] = {
    "method body": _methods,
    "inlined constant": _constants,
    "new override": _new_overrides,
    "deleted override": _deleted_overrides,
    "static initialiser": _initialisers,
    "annotation": lambda project: _deletions(project.main, _ANNOTATION),
    "reflection by name": _reflection,
    "service loader": _services,
    "injected implementation": _injected,
    "resource": _resources,
}
