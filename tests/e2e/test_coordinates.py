"""Which dependency a site is attributed to."""

import json

import pytest
from harness import analyze, write_files
from packing import classes, jar_bytes, pom_properties

TEXT, BASE = "vendor.Text.quote()", "vendor.Base.<init>()"


def analyze_with(folder, files, *arguments, package_map=None):
    write_files(folder, {"app.jar": jar_bytes(classes("app/Main", "app/Child")), **files})
    if package_map is not None:
        write_files(folder, {"map.json": json.dumps(package_map)})
        arguments = (*arguments, "--package-map", "map.json")
    analysis = analyze("app.jar", *arguments, cwd=folder, output="out")
    return {site["target"]: site["dependency"] for site in analysis.sites}, analysis.diagnostic_codes


@pytest.mark.parametrize(
    ("place", "embedded", "expected"),
    [
        (".m2/repository/com/v/text/1.0/text-1.0.jar", "other:text:1.0", "com.v:text:1.0"),
        (".m2/repository/com/v/text/1.0/text-1.0-linux-x86_64.jar", None, "com.v:text:1.0:linux-x86_64"),
        (".m2/repository/v/text/1-SNAPSHOT/text-1-20240131.235959-7-all.jar", None, "v:text:1-SNAPSHOT:all"),
        (".m2/repository/org/repository/text/1.0/text-1.0.jar", None, "org.repository:text:1.0"),
        ("unknown/com/v/text/1.0/text-1.0.jar", None, "text-1.0.jar"),
        ("repository/project/lib/text.jar", None, "text.jar"),
        ("caches/modules-2/files-2.1/com.v/text/1.0/9f3a/text-1.0-jdk8.jar", None, "com.v:text:1.0:jdk8"),
        ("lib/text-1.0.jar", "com.v:text:1.0", "com.v:text:1.0"),
        ("lib/text.jar", "com.v:text:1.0", "com.v:text:1.0"),
        ("lib/com.v-text-1.0.jar", "com.v:text:1.0", "com.v:text:1.0"),
        ("lib/renamed.jar", "vendor:text:1.0", "vendor:text:1.0"),
        ("lib/guice.jar", "cglib:cglib:3.3.0", "guice.jar"),
        ("lib/text-1.0.1.jar", "vendor:text:1.0", "text-1.0.1.jar"),
        ("lib/text-extras-1.0.jar", "vendor:text:1.0", "text-extras-1.0.jar"),
    ],
)
def test_a_jar_is_named_by_what_is_certain(tmp_path, place, embedded, expected):
    jar = jar_bytes({**classes("vendor"), **(pom_properties(embedded) if embedded else {})})
    assert analyze_with(tmp_path, {place: jar}, "--classpath", place)[0][TEXT] == expected


def test_a_neighbouring_pom_tells_where_the_group_starts(tmp_path):
    stem = "repository/cached/com/v/text/1.0/text-1.0"
    files = {
        f"{stem}.jar": jar_bytes(classes("vendor")),
        f"{stem}.pom": "<project><parent><groupId>com.v</groupId></parent></project>",
    }
    assert analyze_with(tmp_path, files, "--classpath", f"{stem}.jar")[0][TEXT] == "com.v:text:1.0"


def test_the_map_is_trusted_first(tmp_path):
    files = {"text-1.0.jar": jar_bytes({**classes("vendor"), **pom_properties("com.v:text:1.0")})}
    names, _ = analyze_with(tmp_path, files, "--classpath=text-1.0.jar", package_map={"vendor": ["m:mapped:jar:all:2"]})
    assert names[TEXT] == "m:mapped:2:all"


def test_a_split_package_is_settled_by_the_jar_that_has_the_class(tmp_path):
    files = {"lib/text-1.jar": jar_bytes(classes("vendor/Text")), "lib/base-2.jar": jar_bytes(classes("vendor/Base"))}
    package_map = {"vendor": ["v:base:jar:2", "v:text:jar:1", "v:text:jar:tests:1"]}
    names, codes = analyze_with(tmp_path, files, "--classpath", "lib/*", package_map=package_map)
    assert (names[TEXT], names[BASE]) == ("v:text:1", "v:base:2")
    assert "class-clash" not in codes

    names, _ = analyze_with(tmp_path, files, package_map=package_map)
    assert (names[TEXT], names[BASE]) == (None, None)


def test_of_duplicate_classes_the_first_wins_and_the_clash_is_reported(tmp_path):
    files = {"z.jar": jar_bytes(classes("vendor/Text")), "a.jar": jar_bytes(classes("vendor"))}
    names, codes = analyze_with(tmp_path, files, "--classpath", "z.jar:a.jar")
    assert (names[TEXT], names[BASE]) == ("z.jar", "a.jar")
    assert codes.count("class-clash") == 1


def fat_jar():
    files = classes("app/Fat", "app/shaded", "org/acme").copy()
    for coordinates in ["app:app:1", "org.acme:acme-csv:2", "org.acme:acme-json:3"]:
        files |= pom_properties(coordinates)
    files["META-INF/maven/app/app/pom.xml"] = """<project><dependencies>
        <dependency><groupId>org.acme</groupId><artifactId>acme-json</artifactId></dependency>
        </dependencies></project>"""
    return {"app.jar": jar_bytes(files)}


def test_a_fat_jar_is_all_project_unless_told_otherwise(tmp_path):
    assert analyze_with(tmp_path, fat_jar())[0] == {}


@pytest.mark.parametrize("name", ["app.jar", "renamed.jar"])
def test_bundled_code_is_named_only_where_its_package_spells_the_coordinates(tmp_path, name):
    write_files(tmp_path, {name: fat_jar()["app.jar"]})
    analysis = analyze(name, "--package", "app", "--shaded", "app.shaded", cwd=tmp_path, output="out")
    assert {site["target"]: site["dependency"] for site in analysis.sites} == {
        "app.shaded.org.acme.csv.Rows.read()": "org.acme:acme-csv:2",
        "app.shaded.other.Thing.use()": None,
        "org.acme.json.tree.Node.parse()": "org.acme:acme-json:3",
        "org.acme.yaml.Loader.load()": None,
    }


def test_the_class_path_tells_where_bundled_code_came_from(tmp_path):
    files = {**fat_jar(), "yaml-4.jar": jar_bytes(classes("org/acme/yaml"))}
    names, codes = analyze_with(tmp_path, files, "--package", "app", "--classpath", "yaml-4.jar")
    assert names["org.acme.yaml.Loader.load()"] == "yaml-4.jar"
    assert "class-clash" not in codes
