"""Classes as `javap -c -p -v` shows them, and member resolution over them."""

import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..environment import FRUGAL_JVM, join_classpath

_CLASSES_PER_RUN = 1000
_MEMBER = re.compile(r"^  (\S.*);\n    descriptor: (\S+)\n    flags: (.*)\n((?:(?:    .*)?\n)*)", re.MULTILINE)
_INSTRUCTION = re.compile(r"^ +(\d+): (invoke\w+|getstatic|putstatic) +#\d+(?:, +\d+)? +// \w+ (.*)$", re.MULTILINE)
_LINE = re.compile(r"^ +line (\d+): (\d+)$", re.MULTILINE)
_LAMBDA_BOOTSTRAP = re.compile(
    r"^  (\d+): #\d+ \w+ java/lang/invoke/LambdaMetafactory\..*\n.*\n.*\n +#\d+ REF_\w+ (.*)$", re.MULTILINE
)


@dataclass(frozen=True)
class Reference:
    owner: str
    name: str
    descriptor: str


@dataclass(frozen=True)
class Instruction:
    offset: int
    line: int | None
    kind: str
    """As call_sites.json names it: call, constructor, reference or static-field."""
    target: Reference


@dataclass
class Member:
    owner: "JavaClass"
    name: str
    descriptor: str
    flags: str
    is_constant: bool
    instructions: list[Instruction]


@dataclass
class JavaClass:
    name: str
    in_jdk: bool
    superclass: str | None
    interfaces: list[str]
    is_abstract: bool
    members: dict[tuple[str, str], Member] = field(default_factory=dict)


class Hierarchy:
    def __init__(self, classpath: list[Path]) -> None:
        self._classpath = classpath
        self._asked: set[str] = set()
        self.classes: dict[str, JavaClass] = {}

    def load(self, names: Iterable[str]) -> None:
        """Disassembles these classes and their supertypes. One that javap cannot find stays absent."""
        while wanted := sorted(set(names) - self._asked):
            self._asked.update(wanted)
            loaded = list(map(_parse_class, listings(wanted, self._classpath)))
            self.classes.update((found.name, found) for found in loaded)
            names = [name for found in loaded for name in [found.superclass, *found.interfaces] if name]

    def supertypes(self, name: str) -> list[str]:
        """The class itself, then its superclasses, then all of their interfaces."""
        names = [name]
        while names[-1] in self.classes and (superclass := self.classes[names[-1]].superclass):
            names.append(superclass)
        for current in names:
            if current in self.classes:
                names.extend(interface for interface in self.classes[current].interfaces if interface not in names)
        return names

    def resolve(self, reference: Reference) -> Member | None:
        """The declaration that the JVM would link to: the first of those that no other one overrides."""
        key = (reference.name, reference.descriptor)
        found = [
            self.classes[name].members[key]
            for name in self.supertypes(reference.owner)
            if name in self.classes and key in self.classes[name].members
        ]
        overridden = {name for member in found for name in self.supertypes(member.owner.name)[1:]}
        overridden.discard("java/lang/Object")
        return next((member for member in found if member.owner.name not in overridden), None)


def listings(names: list[str], classpath: list[Path]) -> Iterator[str]:
    """What javap prints for each class that it finds."""
    command = ["javap", *(f"-J{option}" for option in [*FRUGAL_JVM, "-Dfile.encoding=UTF-8"]), "-c", "-p", "-v"]
    for start in range(0, len(names), _CLASSES_PER_RUN):
        batch = ["-cp", join_classpath(classpath), *names[start : start + _CLASSES_PER_RUN]]
        output = subprocess.run([*command, *batch], capture_output=True).stdout.decode(errors="replace")
        yield from f"\n{output}".split("\nClassfile ")[1:]


def _parse_class(text: str) -> JavaClass:
    header, _, rest = text.partition("\nConstant pool:\n")
    body, _, attributes = rest.partition("\n{")[2].partition("\n}\n")
    name, *superclass = re.findall(r'_class: #\d+ +// "?([^"\n]+)', header)
    declaration = header.partition("\n  minor version")[0].rpartition("\n")[2]
    while "<" in declaration:
        declaration = re.sub(r"<[^<>]*>", "", declaration)
    supertypes = re.split(r" extends | implements |, ?", declaration.replace(".", "/"))[1:]
    parsed = JavaClass(
        name=name,
        in_jdk=text.startswith("jrt:"),
        superclass=superclass[0] if superclass else None,
        interfaces=[supertype for supertype in supertypes if supertype not in superclass],
        is_abstract="ACC_ABSTRACT" in header,
    )
    lambda_targets = dict(_LAMBDA_BOOTSTRAP.findall(attributes))
    for declared, descriptor, flags, details in _MEMBER.findall(f"{body}\n"):
        member = declared.partition("(")[0].rpartition(" ")[2]
        if descriptor.startswith("("):
            member = {"{}": "<clinit>", name.replace("/", "."): "<init>"}.get(member, member)
        instructions = list(_parse_instructions(name, details, lambda_targets))
        is_constant = details.startswith("    ConstantValue:")
        parsed.members[member, descriptor] = Member(parsed, member, descriptor, flags, is_constant, instructions)
    return parsed


def _parse_instructions(own_class: str, code: str, lambda_targets: dict[str, str]) -> Iterator[Instruction]:
    lines = sorted(((int(start), int(line)) for line, start in _LINE.findall(code)), key=lambda entry: entry[0])
    for offset, opcode, operand in _INSTRUCTION.findall(code):
        if opcode == "invokedynamic":
            operand = lambda_targets.get(operand[1:].partition(":")[0])
            if operand is None:
                continue
        member, _, descriptor = operand.replace('"', "").partition(":")
        owner, _, name = member.rpartition(".")
        kinds = {"invokedynamic": "reference", "getstatic": "static-field", "putstatic": "static-field"}
        yield Instruction(
            offset=int(offset),
            line=next((line for start, line in reversed(lines) if start <= int(offset)), None),
            kind=kinds.get(opcode, "constructor" if name == "<init>" else "call"),
            target=Reference(owner or own_class, name, descriptor),
        )
