"""What a check found on one project."""

from dataclasses import dataclass, field

from ..table import Row


@dataclass
class Outcome:
    rows: list[Row] = field(default_factory=list)
    """Empty if the project lacks the data that the check needs."""
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
