"""Every use of a dependency that javap shows is a site or falls under a named rule, and there is no other site."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum

from ..environment import BenchError
from ..product import Product, Site
from ..project import Project, class_names
from .disassembly import Hierarchy, Instruction, Member, Reference
from .outcome import Outcome

_JDK_PREFIXES = ("java/", "jdk/", "sun/", "com/sun/")
_PRIMITIVES = dict(zip("BCDFIJSZ", ["byte", "char", "double", "float", "int", "long", "short", "boolean"], strict=True))


class Rule(Enum):
    """Why a use of a dependency is no site."""

    JDK_MEMBER = "resolves to the JDK"
    CONSTANT = "constant"
    SWITCH_MAP = "switch map"
    ACCESSOR = "inside an accessor"
    BRIDGE = "inside a bridge"


@dataclass(frozen=True)
class Expected:
    kind: str
    target: str


def check(product: Product, project: Project) -> Outcome:
    outcome = Outcome()
    sites = product.sites(project)
    unmatched: dict[str, Site] = {}
    for site in sites:
        for copy in site.copies if site.kind != "reflective" else []:
            if unmatched.setdefault(copy, site) is not site:
                outcome.faults.append(f"{copy} belongs to two sites")
    reflective = {copy: site for site in sites for copy in site.copies if site.kind == "reflective"}

    oracle = _Oracle(project)
    counts: Counter[str] = Counter()
    for method in oracle.methods:
        for instruction in method.instructions:
            place = f"{method.owner.name}.{method.name}{method.descriptor}@{instruction.offset}"
            reflective.pop(place, None)
            expected = oracle.judge(method, instruction)
            if isinstance(expected, Rule):
                counts[expected.value] += 1
                if place in unmatched:
                    outcome.faults.append(f"a site despite the rule '{expected.value}': {unmatched.pop(place)}")
            elif expected:
                counts["instructions that are sites"] += 1
                if fault := _compare(unmatched.pop(place, None), expected, place, instruction.line):
                    outcome.faults.append(fault)
    outcome.faults += [f"javap shows no use of a dependency at {site}" for site in (unmatched | reflective).values()]
    columns = ["instructions that are sites", *(rule.value for rule in Rule)]
    outcome.rows.append(
        {"sites": len(sites), **{name: counts[name] for name in columns}, "faults": len(outcome.faults)}
    )
    return outcome


def _compare(site: Site | None, expected: Expected, place: str, line: int | None) -> str | None:
    if site is None:
        return f"no site at {place} -> {expected.target}"
    if Expected(site.kind, site.target.replace("$", ".")) != expected:
        return f"expected {expected.kind} {expected.target} at {place}, but found {site.kind} {site}"
    if site.id == place and site.line != line:
        return f"expected line {line} for {site}"
    return None


class _Oracle:
    def __init__(self, project: Project) -> None:
        names = class_names(project.classes)
        self._project = set(names)
        self._hierarchy = Hierarchy([project.classes, *project.classpath])
        self._hierarchy.load(names)
        if unread := self._project - self._hierarchy.classes.keys():
            raise BenchError(f"javap could not read {min(unread)} in {project.classes}")
        self.methods = [member for name in names for member in self._hierarchy.classes[name].members.values()]
        owners = {instruction.target.owner for method in self.methods for instruction in method.instructions}
        self._hierarchy.load([owner for owner in owners if not owner.startswith(("[", "java/"))])

    def judge(self, method: Member, instruction: Instruction) -> Expected | Rule | None:
        """None for an instruction that has nothing to do with a dependency."""
        use = self._use(instruction)
        if not isinstance(use, Expected):
            return use
        if _is_switch_map(method):
            return Rule.SWITCH_MAP
        if _is_accessor(method):
            return Rule.ACCESSOR
        return Rule.BRIDGE if "ACC_BRIDGE" in method.flags else use

    def _use(self, instruction: Instruction) -> Expected | Rule | None:
        target = instruction.target
        if target.owner not in self._project and not self._is_third_party(target.owner):
            return None
        declared = self._hierarchy.resolve(target)
        if target.owner in self._project:
            if declared and (_is_accessor(declared) or "ACC_BRIDGE" in declared.flags):
                forwarded = (self._use(inner) for inner in declared.instructions if inner.target != target)
                return next((use for use in forwarded if isinstance(use, Expected)), None)
            if not declared or not self._is_third_party(declared.owner.name):
                return None
            target = replace(target, owner=declared.owner.name)
        if declared and declared.owner.in_jdk and "ACC_ABSTRACT" not in declared.flags:
            return Rule.JDK_MEMBER
        if declared and declared.is_constant:
            return Rule.CONSTANT
        if instruction.kind == "static-field":
            target = Reference(target.owner, "<clinit>", "()V")
        return Expected(instruction.kind, _signature(target))

    def _is_third_party(self, name: str) -> bool:
        if name in self._project or name.startswith("["):
            return False
        found = self._hierarchy.classes.get(name)
        return not found.in_jdk if found else not name.startswith(_JDK_PREFIXES)


def _is_accessor(method: Member) -> bool:
    return method.name.startswith("access$") and "ACC_SYNTHETIC" in method.flags


def _is_switch_map(method: Member) -> bool:
    return method.name.startswith("$SWITCH_TABLE$") or (
        method.name == "<clinit>" and any(name.startswith("$SwitchMap$") for name, _ in method.owner.members)
    )


def _signature(method: Reference) -> str:
    parameters = [
        (name or _PRIMITIVES[primitive]) + "[]" * len(dimensions)
        for dimensions, name, primitive in re.findall(r"(\[*)(?:L([^;]+);|(\w))", method.descriptor.partition(")")[0])
    ]
    return re.sub(r"[/$]", ".", f"{method.owner}.{method.name}({', '.join(parameters)})")
