"""Results as Markdown."""

from collections.abc import Mapping, Sequence

Row = Mapping[str, object]


def print_table(title: str, rows: Sequence[Row]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, ["---"] * len(columns), *([str(row.get(column, "")) for column in columns] for row in rows)]
    print(f"### {title}\n", *(f"| {' | '.join(cells)} |" for cells in lines), "", sep="\n", flush=True)


def share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.1%})" if whole else "0"
