"""No site is `covered` unless the tracing agent saw its call run, in the same run that JaCoCo measured."""

from ..environment import BenchError
from ..product import Product
from ..project import Project
from ..table import share
from .outcome import Outcome


def check(product: Product, project: Project) -> Outcome:
    outcome = Outcome()
    if not project.trace:
        return outcome
    if untraced := project.trace.with_name("untraced-classes.txt").read_text():
        raise BenchError(f"the trace of {project.name} lacks these classes:\n{untraced}")
    executed = set(project.trace.read_text(encoding="utf-8").splitlines())
    for coverage_format in project.coverage:
        sites = product.sites(project, coverage_format)
        # The trace sees a method reference being created, never being called, so it proves none covered.
        ran = {site for site in sites if site.kind != "reference" and not executed.isdisjoint(site.copies)}
        wrong = [site for site in sites if site.coverage == "covered" and site not in ran]
        outcome.faults += [f"{coverage_format}: never ran: {site}" for site in wrong]
        outcome.rows.append(
            {
                "format": coverage_format,
                "sites": len(sites),
                "ran": len(ran),
                "covered": sum(site.coverage == "covered" for site in sites),
                "wrongly covered": len(wrong),
                "unknown, of all sites": share(sum(site.coverage == "unknown" for site in sites), len(sites)),
                "uncovered, of those that ran": share(sum(site.coverage == "uncovered" for site in ran), len(ran)),
            }
        )
    return outcome
