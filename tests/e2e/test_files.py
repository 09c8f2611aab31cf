"""Linked folders, the Class-Path of manifests, and the files that a run replaces."""

import json
import os

import pytest
from harness import analyze, compiled, fika, files_below, java, read_json, run, write_files, write_jar

SOURCES = {
    "shop/Shop.java": """package shop;
        public class Shop { public static void main(String[] words) { System.out.print(lib.Lib.home()); } }""",
    "shop/till/Till.java": "package shop.till;\npublic class Till { public String home() { return lib.Lib.home(); } }",
    "lib/Lib.java": """package lib;
        public class Lib {
            public static String home() { return Lib.class.getProtectionDomain().getCodeSource().getLocation() + ""; }
        }""",
}


@pytest.fixture(scope="module")
def classes():
    return files_below(compiled(SOURCES) / "classes")


def part(files, package):
    return {name: content for name, content in files.items() if name.startswith(package)}


def jar(path, files, class_path=None):
    """The manifest is wrapped by bytes, as the jar tool of Java 8 does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    line = f"Class-Path: {class_path}".encode() if class_path else b"Created-By: hand"
    wrapped = b"\r\n ".join(line[at : at + 17] for at in range(0, len(line), 17))
    return write_jar(path, {"META-INF/MANIFEST.MF": b"Manifest-Version: 1.0\r\n" + wrapped + b"\r\n\r\n"} | files)


def sites_only(*arguments, cwd):
    return analyze(*arguments, "--sites-only", cwd=cwd, output="out")


def warnings(analysis):
    return set(analysis.diagnostic_codes) - {"no-coverage"}


@pytest.fixture
def linked(classes, tmp_path):
    write_files(tmp_path / "real", part(classes, "shop/Shop"))
    write_files(tmp_path / "else", part(classes, "shop/till/"))
    write_files(tmp_path / "sources", part(SOURCES, "shop/till/"))
    jar(tmp_path / "store/lib.jar", part(classes, "lib/"))
    (tmp_path / "real/shop/till").symlink_to("../../else/shop/till")
    (tmp_path / "real/shop/loop").symlink_to("..")
    (tmp_path / "classes").symlink_to("real")
    (tmp_path / "lib.jar").symlink_to("store/lib.jar")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/shop").symlink_to("../sources/shop")
    return tmp_path


def test_linked_roots_packages_jars_and_sources_are_read_once(linked):
    done = analyze("classes", "--classpath", "lib.jar", "--sources", "src", cwd=linked, output="out")
    assert [(site["file"], site["dependency"]) for site in done.sites] == [
        ("shop/Shop.java", "lib.jar"),
        ("shop/till/Till.java", "lib.jar"),
    ]
    assert any("return lib.Lib.home();" in record["methodSources"][0] for record in done.records)


@pytest.mark.parametrize(("name", "is_code"), [("shop/gone", True), ("shop/Gone.class", True), ("notes.txt", False)])
def test_a_link_that_leads_nowhere_is_a_gap_if_it_may_be_code(linked, name, is_code):
    (linked / "real" / name).symlink_to("nowhere")
    done = sites_only("classes", "--classpath", "lib.jar", cwd=linked)
    assert warnings(done) == ({"broken-link"} if is_code else set())
    assert (f"classes/{name}" in done.stderr) == is_code


@pytest.mark.parametrize("tool", ["maven", "gradle"])
def test_a_linked_module_is_part_of_the_build(classes, tmp_path, tool):
    output = {"maven": "target/classes", "gradle": "build/classes/java/main"}[tool]
    pom = "<project><groupId>g</groupId><artifactId>{}</artifactId><version>1</version>{}</project>"
    builds = {
        "maven": {"top/pom.xml": pom.format("top", "<modules><module>till</module></modules>")}
        | {"away/pom.xml": pom.format("till", "")},
        "gradle": {"top/settings.gradle": "include 'till'", "away/build.gradle": ""},
    }
    write_files(tmp_path, builds[tool])
    write_files(tmp_path / "sources", part(SOURCES, "shop/till/"))
    write_files(tmp_path / "away" / output, part(classes, "shop/till/"))
    (tmp_path / "away/src/main/java").mkdir(parents=True)
    (tmp_path / "away/src/main/java/shop").symlink_to(tmp_path / "sources/shop")
    (tmp_path / "top/till").symlink_to("../away")
    (tmp_path / "top/loop").symlink_to(".")
    [record] = analyze("top", cwd=tmp_path, output="out").records
    assert "return lib.Lib.home();" in record["methodSources"][0]


@pytest.mark.parametrize(
    ("class_path", "more"),
    [
        ("my%20libs/a.jar b.jar", ""),
        ("büüüüüü/c.jar b.jar", ""),
        ("via.jar b.jar", ""),
        ("folder b.jar", ""),
        ("folder/ b.jar", ""),
        ("{root}/my%20libs/a.jar . b.jar", "b.jar"),
        (None, "../pathing.jar:b.jar"),
    ],
)
def test_a_class_comes_from_where_the_jvm_finds_it(classes, tmp_path, class_path, more):
    dist = tmp_path / "dist"
    for name in ("my libs/a.jar", "b.jar", "büüüüüü/c.jar", "deep/d.jar"):
        jar(dist / name, part(classes, "lib/"), "absent.jar")
    write_files(dist / "folder", part(classes, "lib/"))
    jar(dist / "via.jar", {"Other.class": b""}, "via.jar app.jar deep/d.jar")
    jar(tmp_path / "pathing.jar", {}, f"{dist.as_uri()}/deep/d.jar")
    jar(dist / "app.jar", part(classes, "shop/"), class_path and class_path.format(root=dist.as_uri()))
    (tmp_path / "app.jar").symlink_to("dist/app.jar")
    home = java("-cp", f"../app.jar:{more}".rstrip(":"), "shop.Shop", cwd=dist)

    done = fika("analyze", "../app.jar", *(["--classpath", more] if more else []), "--format", "json", cwd=dist)
    [module] = json.loads(done.stdout)["modules"]
    [used] = [entry["path"] for entry in module["dependencies"] if entry["callSites"]]
    assert os.path.basename(used) == os.path.basename(home.rstrip("/"))


@pytest.mark.parametrize(
    ("class_path", "arguments", "expected"),
    [
        ("lib.jar gone.jar", [], {"missing-dependency"}),
        ("lib.jar gone.jar", ["--classpath", "lib.jar"], set()),
        ("lib.jar conf/ https://localhost/a.jar", [], set()),
        ("gone.jar .", [], {"no-classpath"}),
        (None, ["--classpath", "pathing.jar"], {"missing-dependency"}),
    ],
)
def test_a_missing_entry_is_a_gap_unless_a_library_names_it(classes, tmp_path, class_path, arguments, expected):
    jar(tmp_path / "lib.jar", part(classes, "lib/"), "optional.jar")
    jar(tmp_path / "pathing.jar", {}, "lib.jar gone.jar")
    jar(tmp_path / "app.jar", part(classes, "shop/"), class_path)
    write_files(tmp_path / "classes", part(classes, "shop/"))
    assert warnings(sites_only("app.jar", *arguments, cwd=tmp_path)) == expected


def git(*arguments, cwd):
    settings = ["user.name=a", "user.email=a@localhost", "protocol.file.allow=always"]
    run("git", *[word for setting in settings for word in ("-c", setting)], *arguments, cwd=cwd)


def test_sarif_paths_start_at_the_repository_that_has_the_submodule(classes, tmp_path):
    write_files(tmp_path / "origin/src", part(SOURCES, "shop/till/"))
    jar(tmp_path / "app.jar", part(classes, "shop/till/"))
    (tmp_path / "outer").mkdir()
    for folder in (".", "origin", "outer"):
        git("init", "-q", cwd=tmp_path / folder)
    git("add", ".", cwd=tmp_path / "origin")
    git("commit", "-qm", "a", cwd=tmp_path / "origin")
    git("submodule", "add", "-q", str(tmp_path / "origin"), "my libs/#1", cwd=tmp_path / "outer")
    git("worktree", "add", "-q", "../outer/tree", cwd=tmp_path / "origin")
    git("clone", "-q", "origin", "outer/clone", cwd=tmp_path)
    for folder, start in [("my libs/#1", "my%20libs/%231/"), ("tree", ""), ("clone", "")]:
        place = tmp_path / "outer" / folder
        fika("analyze", tmp_path / "app.jar", "--sites-only", "--sources", "src", "--sarif", "a.sarif", cwd=place)
        [result] = read_json(place / "a.sarif")["runs"][0]["results"]
        location = result["locations"][0]["physicalLocation"]["artifactLocation"]
        assert location["uri"] == f"{start}src/shop/till/Till.java"


def test_a_failure_at_a_later_file_leaves_all_as_they_were(classes, tmp_path):
    jar(tmp_path / "app.jar", part(classes, "shop/"))
    write_files(tmp_path / "out", {"call_sites.json": "earlier", "a.md/in the way": ""})
    before = files_below(tmp_path)
    arguments = ["--output-dir", "out", "--sarif", "new/a.sarif", "--markdown", "out/a.md"]
    assert "a.md" in fika("analyze", "app.jar", *arguments, cwd=tmp_path, status=2).stderr
    assert files_below(tmp_path) == before
    assert not (tmp_path / "new").exists()
