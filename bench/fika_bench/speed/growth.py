"""Ten times the input, for each generated shape."""

from ..environment import BenchError, scratch_folder
from ..product import read_records, read_sites
from ..project import Project
from ..table import Row, print_table
from . import shapes
from .full_run import measure_full_run
from .measure import Measurement, Settings, bytes_in, verdict


def report(settings: Settings, _: list[Project]) -> None:
    rows: list[Row] = []
    for title, shape in shapes.SHAPES.items():
        small, small_bytes = _measure(settings, shape, shape.size // 10)
        large, large_bytes = _measure(settings, shape, shape.size)
        output_growth = large_bytes / small_bytes
        limit = 1.2 * max(10, output_growth)
        growth = {"times the wall": large.wall / small.wall, "times the memory": large.mebibytes / small.mebibytes}
        rows.append({"shape": title, "size": f"{shape.size // 10:,}", **small.columns()})
        rows.append(
            {
                "shape": title,
                "size": f"{shape.size:,}",
                **large.columns(),
                **{name: verdict(f"{ratio:.1f}", ratio <= limit) for name, ratio in growth.items()},
                "times the output": f"{output_growth:.1f}",
            }
        )
    print_table("Ten times the input (target: at most 12 times, unless the output grows faster)", rows)


def _measure(settings: Settings, shape: shapes.Shape, size: int) -> tuple[Measurement, int]:
    program = shape.generate(size)
    project = shapes.build(f"{shape.generate.__name__}-{size}", program)
    with scratch_folder() as output:
        measurement = measure_full_run(settings, project, output, "--limit", f"paths={program.paths}")
        found = len(read_sites(output)), sum(1 for _ in read_records(output))
        if found != (program.sites, program.paths):
            raise BenchError(f"{project.name} has {program.sites} sites and {program.paths} paths, not {found}")
        return measurement, bytes_in(output)
