"""Text is read in the encoding that is named for it, and bytes that do not fit never shrink an answer."""

import shutil

import pytest
from harness import analyze, fika, write_files
from select_projects import POM, Checkout, build, disconnected, related

GREETER = 'package app;\npublic class Greeter {\n    public String greet() { return lib.Text.of("café"); }\n}\n'
FILES = {
    "src/main/java/app/Greeter.java": GREETER,
    "src/main/java/lib/Text.java": "package lib; public class Text { public static String of(String s) { return s; } }",
    "src/test/java/app/GreeterTest.java": "package app; class GreeterTest {"
    " @org.junit.jupiter.api.Test void greets() { new Greeter().greet(); } }",
    "src/test/java/app/OtherTest.java": "package app; class OtherTest { @org.junit.jupiter.api.Test void runs() { } }",
    ".gitignore": "target/\n",
}
LATIN_1 = "<properties><project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding></properties>"


@pytest.fixture(scope="module")
def latin_1_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("latin-1")
    write_files(folder, {name: text.encode("latin-1") for name, text in FILES.items()})
    build(folder, "-encoding", "ISO-8859-1")
    return folder


@pytest.fixture
def project(latin_1_project, tmp_path):
    write_files(shutil.copytree(latin_1_project, tmp_path / "project"), {"pom.xml": POM.format("app", "")})
    return tmp_path / "project"


@pytest.mark.parametrize(("pom", "options"), [("", ["--encoding", "ISO-8859-1"]), (LATIN_1, [])], ids=["flag", "build"])
def test_the_flag_or_the_build_names_the_encoding(project, pom, options):
    write_files(project, {"pom.xml": POM.format("app", pom)})
    analysis = analyze(".", "--package", "app", *options, cwd=project, output="out")
    assert '"café"' in analysis.records[0]["methodSources"][0]
    assert "wrong-encoding" not in analysis.diagnostic_codes


def test_a_source_that_does_not_fit_keeps_its_path(project):
    analysis = analyze(".", "--package", "app", cwd=project, output="out")
    assert '"caf\ufffd"' in analysis.records[0]["methodSources"][0]
    assert "Greeter.java: line 3 is not UTF-8 text. Name its encoding with --encoding" in analysis.stderr


def test_a_change_between_two_bytes_that_do_not_fit_selects_its_test(project, tmp_path):
    checkout = Checkout.of(project, tmp_path).change({"Greeter.java": GREETER.replace("é", "è").encode("latin-1")})
    assert disconnected(checkout.select())["GreeterTest"] == "unmapped-file"
    assert "--encoding" in checkout.fika().stderr
    assert related(checkout.select("--encoding", "ISO-8859-1")) == {"GreeterTest"}


def test_a_list_that_does_not_fit_is_refused_until_its_encoding_is_named(project):
    write_files(project, {"ignored_packages.txt": "lib\n# Bibliothèque\n".encode("latin-1")})
    refusal = fika("analyze", ".", "--package", "app", cwd=project, status=2).stderr
    assert "ignored_packages.txt: line 2 is not UTF-8" in refusal and "--encoding" in refusal
    assert analyze(".", "--package", "app", "--encoding", "latin1", cwd=project, output="out").sites == []


def test_a_pom_declares_its_own_encoding(project):
    pom = '<?xml version="1.0" encoding="ISO-8859-1"?>' + POM.format("app", "<name>Café</name>")
    write_files(project, {"pom.xml": pom.encode("latin-1")})
    assert len(analyze(".", "--package", "app", cwd=project, output="out").sites) == 1
