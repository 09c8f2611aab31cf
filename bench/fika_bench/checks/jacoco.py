"""Verdicts from .exec agree with JaCoCo's own analysis of each instruction."""

from collections import Counter

from .. import java
from ..product import Product, Site
from ..project import Project
from .outcome import Outcome

# JaCoCo shows nothing of a call that threw. The trace check measures how well the product tells those.
_DOUBTS = {("uncovered", "may-have-thrown")}


def check(product: Product, project: Project) -> Outcome:
    outcome = Outcome()
    if "exec" not in project.coverage:
        return outcome
    listing = java.run_main(
        java.program("probes", java.libraries(f"org.jacoco:org.jacoco.core:{java.JACOCO_VERSION}")),
        "org.jacoco.core.internal.analysis.InstructionCoverage",
        project.classes,
        project.coverage["exec"],
    )
    states = {place: state for place, _, state in (line.rpartition("\t") for line in listing.splitlines())}
    sites = product.sites(project, "exec")
    expected = [_verdict(site, {states.get(copy, "absent") for copy in site.copies}) for site in sites]
    outcome.faults = [
        f"JaCoCo says {verdict} for {site}"
        for site, verdict in zip(sites, expected, strict=True)
        if site.coverage != verdict and (verdict, site.reason) not in _DOUBTS
    ]
    counts = Counter(expected)
    outcome.rows.append(
        {
            "sites": len(sites),
            **{verdict: counts[verdict] for verdict in ["covered", "uncovered", "unknown"]},
            "uncovered, but may have thrown": sum(site.reason == "may-have-thrown" for site in sites),
            "disagreements": len(outcome.faults),
        }
    )
    return outcome


def _verdict(site: Site, states: set[str]) -> str:
    if "absent" in states:
        return "no such instruction"
    if "covered" in states:
        # Creating a method reference does not call it.
        return "unknown" if site.kind == "reference" else "covered"
    return "unknown" if "stale" in states else "uncovered"
