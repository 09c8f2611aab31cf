"""The plan of the combinatorial strategy, and its building blocks."""

import itertools
import json
from pathlib import Path

import pytest
from differential_project import arguments
from harness import fika, read_json
from test_schemas import check

SAMPLE = Path(__file__).parent / "fixtures/building_blocks/version-1.json"
SHAPES = ["draw.Canvas.Circle", "draw.Canvas.Square", "draw.Canvas.Star"]
slow = pytest.mark.slow


def plan_in(folder):
    check("building_blocks", read_json(folder / "building_blocks.json"))
    check("test_plan", plan := read_json(folder / "test_plan.json"))
    return {method["method"].partition("(")[0].removeprefix("draw.Canvas."): method for method in plan["methods"]}


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planned")
    done = fika(*arguments("draw", "--differential", "--runs", "1", "--strategy", "combinatorial"), cwd=folder)
    return folder, plan_in(folder), done.stdout


@slow
def test_every_pair_of_types_is_in_a_row(planned):
    stack = planned[1]["stack"]
    domains = [parameter["types"] for parameter in stack["parameters"]]
    assert domains == [SHAPES[:1] + SHAPES[:0:-1]] * 3 + [["int"]]  # Those that the code tests for come first.
    for a, b in itertools.combinations(range(4), 2):
        assert {(row["types"][a], row["types"][b]) for row in stack["rows"]} == set(
            itertools.product(domains[a], domains[b])
        )
    assert len(stack["rows"]) < 27
    assert {row["result"] for row in stack["rows"]} == {"covered"}


@slow
def test_a_row_that_fails_is_not_covered_and_says_why(planned):
    rows = {
        tuple(name.split(".")[-1] for name in row["types"]): (row["result"], row.get("detail"))
        for row in planned[1]["paint"]["rows"]
    }
    assert rows == {
        ("Circle", "Ink"): ("covered", None),
        ("Star", "Ink"): ("covered", None),
        ("Square", "Ink"): ("failed", "java.lang.UnsupportedOperationException"),
        **{(shape, "Dry"): ("no-object", "draw.Canvas$Dry") for shape in ["Circle", "Square", "Star"]},
    }


@slow
def test_a_huge_domain_is_bounded_in_the_open(planned):
    [thing] = planned[1]["isList"]["parameters"]
    assert (len(thing["types"]), thing["types"][0]) == (8, "java.util.TreeSet")
    assert thing["omitted"] > 20
    assert "types left out for 1 parameter" in planned[2]


@slow
def test_it_proves_a_scenario_at_a_higher_level_from_stored_blocks(planned, tmp_path):
    options = ["--strategy", "combinatorial", "--interaction-level", "3"]
    fika(*arguments("draw", *options, "--building-blocks", planned[0] / "building_blocks.json"), cwd=tmp_path)
    assert len(plan_in(tmp_path)["stack"]["rows"]) == 27
    assert read_json(tmp_path / "generation.json")["summary"]["provenBy"] == {"combinatorial": 1}


@slow
def test_the_blocks_of_version_1_are_built_on(tmp_path):
    options = ["--differential", "--runs", "1", "--strategy", "combinatorial", "--class", "till.Basket"]
    fika(*arguments("till", *options, "--building-blocks", SAMPLE), cwd=tmp_path)
    assert (
        'new Item("from the sample", 4711)' in (tmp_path / "differential/till/BasketDifferentialTest.java").read_text()
    )


@slow
def test_edited_blocks_stay_and_those_of_no_use_are_named(planned, tmp_path):
    def block(owner, descriptor):
        make = {"operation": "construct", "type": f"L{owner};", "owner": owner, "name": "<init>"}
        return json.dumps({"type": f"L{owner};", "object": 0, "statements": [{**make, "descriptor": descriptor}]})

    nothing = '{"type": "Ldraw/Canvas;", "object": 0, "statements": [{"operation": "null", "type": "Ldraw/Canvas;"}]}'
    written = (planned[0] / "building_blocks.json").read_text()
    edited = written.replace('"blocks": [', f'"blocks": [{block("draw/Gone", "()V")}, {nothing},')
    (tmp_path / "building_blocks.json").write_text(edited)
    (tmp_path / "building_blocks_v2.json").write_text(written)

    options = ["--strategy", "combinatorial", "--building-blocks", "building_blocks.json"]
    stderr = fika(*arguments("draw", *options), cwd=tmp_path).stderr
    assert "building_blocks.json: block 1 is not used: it names a class or member that is not there" in stderr
    assert "building_blocks.json: block 2 is not used: it yields no object" in stderr
    assert stderr.count("is not used") == 2
    assert (tmp_path / "building_blocks.json").read_text() == edited
    assert sorted(file.name for file in tmp_path.glob("building*")) == [
        "building_blocks.json",
        "building_blocks_v2.json",
    ]


def test_the_sample_follows_the_schema():
    check("building_blocks", read_json(SAMPLE))


def test_bad_options_are_refused(tmp_path):
    for level in ["0", "7"]:
        assert "from 1 to 6" in fika(*arguments("draw", "--interaction-level", level), cwd=tmp_path, status=2).stderr
    unread = arguments("draw", "--strategy", "random", "--building-blocks", SAMPLE)
    assert "only the combinatorial strategy reads them" in fika(*unread, cwd=tmp_path, status=2).stderr
    (tmp_path / "blocks.json").write_text(json.dumps(read_json(SAMPLE) | {"schemaVersion": 2}))
    stderr = fika(*arguments("draw", "--building-blocks", "blocks.json"), cwd=tmp_path, status=2).stderr
    assert "blocks.json: it has format version 2" in stderr
