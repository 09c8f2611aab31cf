"""`verify`, `explore` and `reduce` in a build whose modules have a class of one name and two versions of a library."""

import json
import shutil
from pathlib import Path

import pytest
from harness import cached_folder, compiled, fika, javac, read_json, tool, write_files
from test_schemas import check

USES_CORE = "<dependency><groupId>g</groupId><artifactId>core</artifactId><version>1</version></dependency>"
TILL = """package shop;
public class Till {
    public static int total(int cents) {
        if (cents == lib.Rates.limit())
            return lib.Rates.%s();
        return %s;
    }
}"""
TILL_TEST = """package shop;
public class TillTest {
    @org.junit.Test public void fails() {
        String folder = new java.io.File("").getAbsoluteFile().getName();
        throw new Error(Till.total(1) + " of " + lib.Rates.limit() + " in " + folder);
    }
    @org.junit.Test public void passes() {}
}"""
FEES = """package base;
public class Fees {
    public static int add(int cents) {
        int unused = 7;
        return cents + 4;
    }
}"""
BUILD = {
    "pom.xml": "<project><groupId>g</groupId><artifactId>all</artifactId><version>1</version><modules>"
    "<module>core</module><module>old</module><module>new</module></modules></project>",
    **{
        f"{name}/pom.xml": f"<project><groupId>g</groupId><artifactId>{name}</artifactId><version>1</version>"
        f"<dependencies>{USES_CORE if name == 'new' else ''}</dependencies></project>"
        for name in ("core", "old", "new")
    },
    "core/src/main/java/base/Fees.java": FEES,
    "old/src/main/java/shop/Till.java": TILL % ("onlyInOld", "cents"),
    "new/src/main/java/shop/Till.java": TILL % ("onlyInNew", "base.Fees.add(cents)"),
    "old/src/test/java/shop/TillTest.java": TILL_TEST,
    "new/src/test/java/shop/TillTest.java": TILL_TEST,
}


def library(limit, method):
    members = f"public static int limit() {{ return {limit}; }} public static int {method}() {{ return -{limit}; }}"
    return compiled({"lib/Rates.java": f"package lib; public class Rates {{ {members} }}"}) / "classes.jar"


@pytest.fixture
def build(tmp_path):
    def class_paths(root):
        junit = tool("junit-console.jar")
        return {
            "core": f"{junit}",
            "old": f"{library(100, 'onlyInOld')}:{junit}",
            "new": f"{root}/core/target/classes:{library(200, 'onlyInNew')}:{junit}",
        }

    def make(root):
        write_files(root, BUILD)
        for name, class_path in class_paths(root).items():
            javac(root / name / "src/main/java", root / name / "target/classes", "-g", "-cp", class_path)
            if name != "core":
                with_own = f"{root / name}/target/classes:{class_path}"
                javac(root / name / "src/test/java", root / name / "target/test-classes", "-g", "-cp", with_own)

    root = shutil.copytree(cached_folder((BUILD, class_paths("")), make), tmp_path / "build")
    write_files(root, {f"{name}/target/fika-classpath.txt": text for name, text in class_paths(root).items()})
    return root


def scenario(name, cents, head=""):
    body = f"@org.junit.jupiter.api.Test void run() {{ Till.total({cents}); }}"
    return {f"s/shop/{name}.java": f"{head}package shop;\nclass {name} {{ {body} }}"}


@pytest.mark.slow
def test_verify_runs_each_scenario_in_its_own_module(build):
    files = scenario("Old", 100, "// Module: old\n") | scenario("New", 200, "// Module: new\n")
    write_files(build, files | scenario("Crossed", 100, "// Module: new\n"))
    fika("verify", ".", "--scenarios", "s", "--jobs", "1", cwd=build)
    document = read_json(build / "verification.json")
    check("verification", document)
    found = {
        Path(one["file"]).stem: (one["module"], len(one["tests"][0]["callSites"])) for one in document["scenarios"]
    }
    # Each runs `limit`. Only with its own version's limit does it come to the second call.
    assert found == {"Old": ("old", 2), "New": ("new", 2), "Crossed": ("new", 1)}
    records = read_json(build / "third_party_apis_full_methods.json")["fullMethodsPaths"]
    assert sorted(record["thirdPartyMethod"] for record in records if record["covered"]) == [
        *["lib.Rates.limit()", "lib.Rates.limit()", "lib.Rates.onlyInNew()", "lib.Rates.onlyInOld()"]
    ]


@pytest.mark.slow
def test_verify_tries_the_modules_that_a_scenario_may_be_for(build):
    write_files(build, scenario("Old", "lib.Rates.onlyInOld()") | scenario("New", "lib.Rates.onlyInNew()"))
    done = fika("verify", ".", "--scenarios", "s", "--fail-unproven", "--format", "json", "--jobs", "1", cwd=build)
    assert [one["module"] for one in json.loads(done.stdout)["scenarios"]] == ["new", "old"]


@pytest.mark.slow
@pytest.mark.parametrize(("module", "limit", "otherwise"), [("old", "100", "0"), ("new", "200", "4")])
def test_explore_uses_the_class_path_of_the_methods_module(build, module, limit, otherwise):
    document = json.loads(fika("explore", ".", "--method", f"{module}:Till.total", "--format=json", cwd=build).stdout)
    check("exploration", document)
    [method] = document["methods"]
    assert method["module"] == module and all(path["test"] for path in method["paths"])
    assert {path["inputs"][0]["value"]: path["result"] for path in method["paths"]} == {
        limit: f"-{limit}",
        "0": otherwise,
    }


def test_a_name_that_two_modules_have_is_refused_with_the_way_to_choose(build):
    refusal = fika("explore", ".", "--method", "shop.Till.total", cwd=build, status=2).stderr
    assert "old:shop.Till.total(sym:int)" in refusal and "new:shop.Till.total(sym:int)" in refusal
    refusal = fika("reduce", ".", "--test", "shop.TillTest::fails", cwd=build, status=2).stderr
    assert "the modules old and new" in refusal and ".java file" in refusal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "failure", "sources"),
    [
        ("old", "1 of 100 in old", ["old/src/main/java/shop/Till.java"]),
        ("new", "5 of 200 in new", ["core/src/main/java/base/Fees.java", "new/src/main/java/shop/Till.java"]),
    ],
)
def test_reduce_takes_the_tests_module_and_the_modules_that_it_uses(build, module, failure, sources):
    test = f"{module}/src/test/java/shop/TillTest.java::fails"
    document = json.loads(fika("reduce", ".", "--test", test, "--top=2", "--format=json", "--jobs=1", cwd=build).stdout)
    assert document["failure"].startswith(f"java.lang.Error: {failure}\n")
    assert document["ranking"]["tests"] == {"failed": 1, "passed": 1}
    kept = {file["source"]: file["keptLines"] for file in document["files"]}
    assert kept == {source: [1, 2, 3, 5, 6, 7] if "Fees" in source else [1, 2, 3, 6, 7, 8] for source in sources}


@pytest.mark.slow
def test_reduce_compiles_a_loose_test_in_the_module_that_it_names(build):
    write_files(build, {"s/shop/LooseTest.java": "// Module: new\n" + TILL_TEST.replace("TillTest", "LooseTest")})
    options = ["--test", "s/shop/LooseTest.java::fails", "--files", "Fees", "--jobs=1"]
    assert "5 of 200 in new" in fika("reduce", ".", *options, cwd=build).stdout
