"""`select`: dependences of which neither the classes nor the class path show a trace."""

import shutil

import pytest
from harness import java, write_files
from select_projects import Checkout, build, built, disconnected, related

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
    for folder in ("target/test-classes/kit", "src/test/java/kit"):
        shutil.rmtree(depot.project / folder)
    assert "TestShelves" in related(depot.change({"Shelf.java": ("return 1", "return 2")}).select())


@pytest.mark.parametrize("edits", [{"Steps.java": ("gc", "nanoTime")}, {"AllTest.java": ("Depot.", "Shelf.")}])
def test_a_suite_of_classes_and_features_runs_the_scenarios(depot, edits):
    assert depot.change(edits).fika("--filter", "surefire").stdout.count("depot.AllTest") == 1


def test_features_among_documents_or_where_a_runner_points_are_scenarios(tmp_path):
    project = shutil.copytree(built("depot"), tmp_path / "built")
    suite = "@org.junit.platform.suite.api."
    order = "org.junit.jupiter.api.TestMethodOrder(org.junit.jupiter.api.MethodOrderer.MethodName.class)"
    sources = {
        "SpecsTest.java": f'package depot; {suite}Suite {suite}IncludeEngines("cucumber")'
        f' {suite}SelectDirectories("../specs") public class SpecsTest {{}}',
        "TaggedTest.java": f'package depot; @org.junit.jupiter.api.Tag("cucumber") @{order} class TaggedTest {{'
        " @org.junit.jupiter.api.Test void looks() { new Steps(); } }",
    }
    write_files(project / "src/test/java/depot", sources)
    build(project)
    depot = Checkout.of(project, tmp_path, below="depot")
    places = ["depot/docs/a.feature", "specs/b.feature", "other/c.feature"]
    write_files(depot.root, dict.fromkeys(places, depot.file("shelf.feature").read_text()))
    tests = related(depot.change({"Steps.java": ("gc", "nanoTime")}).select())
    assert tests >= {"depot/docs/a.feature:2", "specs/b.feature:2", "TaggedTest"} and "other/c.feature:2" not in tests


@pytest.fixture
def mill(tmp_path):
    return Checkout.of(built("mill"), tmp_path)


@pytest.mark.parametrize(
    ("edits", "test"),
    [
        pytest.param({"Wheel.java": ("turns", "rests")}, "StoneTest", id="set-up in a class without tests"),
        pytest.param({"Sift.java": ("fine", "coarse")}, "CommandsTest", id="a word that is no class's name"),
        pytest.param({"Mesh.java": ("public", "@Provider(Sieve.class) public")}, "SieveTest", id="former provider"),
        pytest.param({"Rates.java": ("20", "21")}, "JobsTest", id="expression in an annotation"),
        pytest.param({"Rates.java": ("10", "11")}, "JobsTest", id="expression in a resource"),
        pytest.param({"NightJob.java": ('"1"', '"x"')}, "JobsTest", id="package in a resource"),
        pytest.param({"Adapter.java": ("xml", "json")}, "OrderTest", id="class in a package's annotation"),
        pytest.param({"Spaces.java": ("urn:", "")}, "OrderTest", id="constant in a package's annotation"),
        pytest.param({"recipes/bread.md": "Flour"}, "FilesTest", id="folder of documents"),
        pytest.param({"Sample.java": ("Copyright", "")}, "FilesTest", id="comment in Java that is data"),
    ],
)
def test_a_faint_trace_is_followed_without_selecting_all(mill, edits, test):
    tests = selected(mill.change(edits).select())
    assert test in tests and "GrainTest" not in tests


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param({"Greeter.properties": "hello=Hi"}, id="main resource that only a test names"),
        pytest.param({"logs/one.log": "no"}, id="tracked log"),
        pytest.param({"Mesh.java": ("public", "@AutoService(Runnable.class) public")}, id="provider for a library"),
    ],
)
def test_what_has_no_known_reader_selects_all(mill, edits):
    assert selected(mill.change(edits).select()) >= {"GreeterTest", "GrainTest"}


def test_a_package_that_loses_its_annotations_to_another(mill):
    edits = {"package-info.java": None, "src/main/java/mill/package-info.java": "@Deprecated package mill;"}
    assert "GrainTest" in related(mill.change(edits).select())


def test_a_document_to_which_a_resource_links_selects_all(mill):
    (mill.project / "src/main/resources/menu").symlink_to("../../../recipes")
    assert "GrainTest" in selected(mill.change({"recipes/bread.md": ""}).select())


def test_a_known_url_does_not_hide_an_unknown_one(mill):
    doubts = disconnected(mill.change({"Flour.java": ("white", "brown")}).select())
    assert doubts.get("PagesTest") == "unknown-request" and "HealthTest" not in doubts


def test_a_serialised_object_names_its_classes(mill):
    java("-cp", mill.project / "target/classes", "mill.Sack", mill.project / "target/test-classes/old.ser")
    assert related(mill.change({"Sack.java": ("0x41", "0x40")}).select()) == {"StoreTest"}


def test_the_set_up_of_a_testng_suite_runs_with_each_selected_test(mill, tmp_path):
    for name in ("CommandsTest", "PagesTest", "HealthTest"):
        (mill.project / f"target/test-classes/mill/{name}.class").unlink()
        (mill.project / f"src/test/java/mill/{name}.java").unlink()
    mill.change({"Stone.java": ('"wheel"', '"sail"')})
    assert mill.fika("--filter", "surefire").stdout.startswith("-Dtest=mill.StoneTest,mill.StartTest ")
    mill.fika("--run", "--output-dir", tmp_path)
    assert 'name="grinds"' in (tmp_path / "TEST-selected.xml").read_text()
