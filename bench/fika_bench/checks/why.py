"""`why` finds a path to 99% of the dependency methods that the tracing agent saw run beneath a project method."""

import json
import re
from collections import Counter

from ..environment import run
from ..product import Product
from ..project import Project
from ..table import share
from .outcome import Outcome

_LEAST_RECALL = 0.99
_PRIMITIVES = dict(zip("ZBCSIJFD", ["boolean", "byte", "char", "short", "int", "long", "float", "double"], strict=True))


def check(product: Product, project: Project) -> Outcome:
    outcome = Outcome()
    record = project.trace and project.trace.with_name("dependency-methods.txt")
    if not record or not record.exists():
        return outcome
    ran = [_signature(line) for line in record.read_text(encoding="utf-8").splitlines()]
    command = product.why_command(project, "--jacoco", project.coverage["exec"], "--method", "*", "--format", "json")
    # A method of a missing class is no method of a dependency, and would change the share.
    results = [result for result in json.loads(run(*command))["results"] if result["dependency"]]
    reached = [result for result in results if result["evidence"] != "no-path"]
    executed = {_dotted(result["method"]) for result in results if result["evidence"] == "executed"}

    found = {_dotted(result["method"]) for result in reached}
    missed = [method for method in ran if method not in found]
    libraries = {_dotted(result["method"]): result["dependency"] for result in results}
    by_library = Counter(libraries.get(method, "no known method") for method in missed)
    outcome.notes += [f"missed {count} in {library}" for library, count in by_library.most_common()]
    outcome.notes += [f"missed {method}" for method in missed]
    wrong = sorted(executed.difference(ran))
    outcome.faults += [f"called executed, but never ran: {method}" for method in wrong]
    if len(ran) - len(missed) < _LEAST_RECALL * len(ran):
        outcome.faults.append(f"recall is below {_LEAST_RECALL:.0%}")
    outcome.rows.append(
        {
            "ran": len(ran),
            "missed": len(missed),
            "recall": share(len(ran) - len(missed), len(ran)),
            "dependency methods": len(results),
            "called reachable": share(len(reached), len(results)),
            "executed": len(executed),
            "wrongly executed": len(wrong),
        }
    )
    return outcome


def _signature(method: str) -> str:
    """From `owner/Class.method(descriptor)`."""
    name, _, descriptor = method.partition("(")
    types = re.findall(r"(\[*)(?:L([^;]+);|(.))", descriptor.partition(")")[0])
    parameters = [(class_name or _PRIMITIVES[letter]) + "[]" * len(depth) for depth, class_name, letter in types]
    return _dotted(f"{name}({', '.join(parameters)})")


def _dotted(signature: str) -> str:
    return signature.replace("/", ".").replace("$", ".")
