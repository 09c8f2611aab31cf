"""The changes that japicmp lists, narrowed to those that javap shows some classes to use in a way that breaks."""

import re
from collections.abc import Iterator

from ..checks.disassembly import Hierarchy, JavaClass, Reference, listings
from .bumps import Bump

Break = tuple[str, str]
"""A kind and a subject, as the product writes them."""

_USE = re.compile(r"^ +\d+: (\w+) +#\d+(?:, +\d+)? +// (?:class|Field|Method|InterfaceMethod) (\S+)$", re.MULTILINE)
_HANDLE = re.compile(r"^ +#\d+ REF_(\w+) (\S+)$", re.MULTILINE)
_CAUGHT = re.compile(r"^ +\d+ +\d+ +\d+ +(Class) (\S+)$", re.MULTILINE)
_PRIMITIVES = dict(zip("BCDFIJSZ", ["byte", "char", "double", "float", "int", "long", "short", "boolean"], strict=True))

_OF_MEMBER = {
    "METHOD_REMOVED": "method-removed",
    "CONSTRUCTOR_REMOVED": "method-removed",
    "FIELD_REMOVED": "field-removed",
    "METHOD_RETURN_TYPE_CHANGED": "descriptor-changed",
    "FIELD_TYPE_CHANGED": "descriptor-changed",
    "METHOD_LESS_ACCESSIBLE": "less-visible",
    "CONSTRUCTOR_LESS_ACCESSIBLE": "less-visible",
    "FIELD_LESS_ACCESSIBLE": "less-visible",
    "METHOD_NOW_STATIC": "now-static",
    "FIELD_NOW_STATIC": "now-static",
    "METHOD_NO_LONGER_STATIC": "no-longer-static",
    "FIELD_NO_LONGER_STATIC": "no-longer-static",
}
_NEWLY_ABSTRACT = {
    "METHOD_ADDED_TO_INTERFACE",
    "METHOD_ABSTRACT_ADDED_TO_CLASS",
    "METHOD_ABSTRACT_ADDED_IN_SUPERCLASS",
    "METHOD_NOW_ABSTRACT",
}


def subject(owner: str, name: str = "", descriptor: str = "") -> str:
    text = f"{owner}.{name}" if name else owner
    if descriptor.startswith("("):
        types = re.findall(r"(\[*)(?:L([^;]+);|(\w))", descriptor.partition(")")[0])
        text += f"({', '.join((named or _PRIMITIVES[letter]) + '[]' * len(array) for array, named, letter in types)})"
    return text.replace("/", ".").replace("$", ".")


class Expected:
    def __init__(self, bump: Bump, findings: dict[str, set[str]]) -> None:
        self._classpath = [bump.project, *bump.classpath]
        self._old = Hierarchy(self._classpath)
        self._new = Hierarchy([bump.project, *bump.new_classpath])
        self._findings = findings
        self.still_linking: set[Break] = set()
        """Set aside, since javap finds the member, with the descriptor that is used, in the new version."""

    def breaks(self, classes: list[str]) -> set[Break]:
        uses = {
            (opcode, _reference(name, operand))
            for name, text in zip(classes, listings(classes, self._classpath), strict=True)
            for pattern in [_USE, _HANDLE, _CAUGHT]
            for opcode, operand in pattern.findall(text)
        }
        for hierarchy in [self._old, self._new]:
            hierarchy.load([*classes, *(reference.owner for _, reference in uses if reference.owner)])
        return {found for use in uses for found in self._of_use(*use)} | {
            found for name in classes for found in self._of_declaration(self._old.classes[name])
        }

    def _of_class(self, name: str) -> Iterator[Break]:
        changes = self._findings[subject(name)]
        if "CLASS_REMOVED" in changes:
            yield "class-removed", subject(name)
        elif changes & {"CLASS_LESS_ACCESSIBLE", "CLASS_NO_LONGER_PUBLIC"}:
            yield "less-visible", subject(name)

    def _of_type_change(self, name: str) -> Iterator[Break]:
        if "CLASS_TYPE_CHANGED" in self._findings[subject(name)]:
            was_class = any(member == "<init>" for member, _ in self._old.classes[name].members)
            yield "now-interface" if was_class else "now-class", subject(name)

    def _of_use(self, opcode: str, reference: Reference) -> Iterator[Break]:
        of_owner = list(self._of_class(reference.owner))
        if opcode == "new" or reference.descriptor.startswith("("):
            of_owner = of_owner or list(self._of_type_change(reference.owner))
        if opcode == "new" and "CLASS_NOW_ABSTRACT" in self._findings[subject(reference.owner)]:
            of_owner = of_owner or [("now-abstract", subject(reference.owner))]
        yield from of_owner
        if of_owner or not (member := self._old.resolve(reference)):
            return
        name = subject(member.owner.name, member.name, member.descriptor)
        changes = self._findings[name]
        found = {(_OF_MEMBER[change], name) for change in changes & _OF_MEMBER.keys()}
        if "CLASS_REMOVED" in self._findings[subject(member.owner.name)]:
            found = {("class-removed", subject(member.owner.name))}
        if "FIELD_NOW_FINAL" in changes and opcode.startswith("put"):
            found.add(("now-final", name))
        for kind, broken in found:
            if kind.endswith(("-removed", "-changed")) and self._new.resolve(reference):
                self.still_linking.add((kind, broken))
            else:
                yield kind, broken

    def _of_declaration(self, declared: JavaClass) -> Iterator[Break]:
        direct = [name for name in [declared.superclass, *declared.interfaces] if name]
        found = [one for name in direct for one in [*self._of_class(name), *self._of_type_change(name)]]
        found += [("now-final", subject(name)) for name in direct if "CLASS_NOW_FINAL" in self._findings[subject(name)]]
        for name in self._old.supertypes(declared.name)[1:]:
            overridden = [subject(name, *key) for key in declared.members]
            found += [("now-final", method) for method in overridden if "METHOD_NOW_FINAL" in self._findings[method]]
        yield from found
        if found or declared.is_abstract:
            return
        for name in self._new.supertypes(declared.name):
            for key, member in self._new.classes[name].members.items() if name in self._new.classes else []:
                method = subject(name, *key)
                lacked = self._new.resolve(Reference(declared.name, *key)) is member and "ABSTRACT" in member.flags
                if lacked and self._findings[method] & _NEWLY_ABSTRACT:
                    yield "unimplemented-method", method


def _reference(user: str, operand: str) -> Reference:
    member, _, descriptor = operand.replace('"', "").partition(":")
    owner, _, name = member.rpartition(".") if descriptor else (member, "", "")
    return Reference(re.sub(r"^\[+(?:L(.*);|.)$", r"\1", owner or user), name, descriptor)
