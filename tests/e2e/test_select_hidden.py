"""`select`: dependences of which neither the classes nor the class path show a trace."""

import shutil

import pytest
from harness import write_files
from select_projects import Checkout, built, disconnected, related

EVERY_TEST = {"AllTest", "BeansTest", "RulesTest", "ShelfTest", "TestShelves", "features/shelf.feature:2"}


@pytest.fixture
def depot(tmp_path):
    return Checkout.of(built("depot"), tmp_path, below="depot")


def selected(document):
    return related(document) | set(disconnected(document))


def test_a_class_that_only_a_file_outside_the_class_path_names(depot):
    [test] = depot.change({"Crate.java": ('"crate"', "null")}).select()["related"]
    assert test["because"][:4] == [
        "depot.BeansTest",
        "depot/src/test/conf/all.xml",
        "depot/src/test/conf/crates.xml",
        "depot.Crate",
    ]


@pytest.mark.parametrize(
    "edits",
    [
        {"docs/api.yaml": "openapi: 3.0.0"},
        {"../protocols/order.proto": "message Order {}"},
        {"library.conf": "size = 2"},
        {"Timing.java": ("nanoTime", "gc")},
    ],
    ids=["schema among documents", "schema outside", "resource whose root is named", "listener of a suite"],
)
def test_what_the_build_or_a_library_reads_selects_everything(depot, edits):
    assert selected(depot.change(edits).select()) == EVERY_TEST


def test_files_that_the_build_does_not_name_select_nothing(depot):
    write_files(depot.commit().root, {"depot/docs/site.yaml": "", "other/order.proto": "", "protocols/README.md": ""})
    assert selected(depot.select(start="HEAD")) == set()


def test_a_changed_test_selects_those_that_scan_the_class_path_but_not_its_suite(depot):
    document = depot.change({"ShelfTest.java": ("measures", "counts")}).select()
    assert (related(document), disconnected(document)) == ({"ShelfTest"}, {"RulesTest": "reflection"})


def test_an_annotation_that_is_no_longer_kept_selects_its_users(depot):
    assert related(depot.change({"Counted.java": ("SOURCE", "RUNTIME")}).select()) >= {"ShelfTest", "TestShelves"}


def test_a_test_whose_base_class_is_missing(depot):
    shutil.rmtree(depot.project / "target/test-classes/kit")
    assert "TestShelves" in related(depot.change({"Shelf.java": ("return 1", "return 2")}).select())


@pytest.mark.parametrize("edits", [{"Steps.java": ("gc", "nanoTime")}, {"AllTest.java": ("Depot.", "Shelf.")}])
def test_a_suite_of_classes_and_features_runs_the_scenarios(depot, edits):
    assert depot.change(edits).fika("--filter", "surefire").stdout.count("depot.AllTest") == 1
