"""A framework that one table lists is known to every command. These run the real jqwik."""

import pytest
from harness import compiled, fika, read_json, tool, write_files
from select_projects import POM, Checkout, build, related

pytestmark = pytest.mark.slow

LIBRARY = {"lib/Text.java": "package lib; public class Text { public static int width(int n) { return n; } }"}
FILES = {
    "pom.xml": POM.format("shop", ""),
    ".gitignore": "target/\n.jqwik-database\n",
    "src/main/java/shop/Till.java": """package shop;
public class Till {
    public int half(int n) {
        return n / 2;
    }
    public int share(int n) {
        int width = lib.Text.width(n);
        return 100 / width;
    }
}""",
    "src/test/java/shop/TillLaws.java": """package shop;
import net.jqwik.api.*;
class TillLaws {
    @Example void sharesNothing() { new Till().share(0); }
    @Group class Halves {
        @Property(tries = 5) boolean areSmaller(@ForAll char n) { return new Till().half(n) <= n; }
    }
}""",
}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    jars = [compiled(LIBRARY) / "classes.jar", tool("junit-console.jar"), *sorted(tool("frameworks/jqwik").iterdir())]
    write_files(project, FILES)
    build(project, classpath=":".join(map(str, jars)))
    return Checkout.of(project, tmp_path_factory.mktemp("checkout"))


def test_select_finds_and_runs_a_property_in_a_group(checkout, tmp_path):
    checkout.change({"Till.java": ("n / 2", "n / 3")})
    document = checkout.select("--level", "method", "--run", "--output-dir", tmp_path)
    assert related(document) == {"TillLaws$Halves#areSmaller"}
    assert document["run"]["passed"] == 1


def test_verify_proves_a_call_by_a_property(checkout, tmp_path):
    laws = "package shop; import net.jqwik.api.*; class Laws { @Property(tries = 3) void run(@ForAll boolean big) { "
    write_files(tmp_path, {"s/shop/Laws.java": laws + "new Till().share(big ? 50 : 2); } }"})
    fika("verify", checkout.project, "--scenarios", "s", "--fail-unproven", cwd=tmp_path)
    (record,) = read_json(tmp_path / "third_party_apis_full_methods.json")["fullMethodsPaths"]
    assert record["covered"]


def test_reduce_ranks_files_by_examples_and_properties(checkout, tmp_path):
    fika("reduce", checkout.project, "--test", "shop.TillLaws::sharesNothing", "--top", "1", cwd=tmp_path)
    assert read_json(tmp_path / "reduction.json")["ranking"]["tests"] == {"failed": 1, "passed": 1}
    assert "100 / width" in (tmp_path / "reduced/shop/Till.java").read_text()
