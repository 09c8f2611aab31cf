"""`select` where a test depends on a module in a way that no class path shows."""

import json
import shutil

import pytest
from harness import cached_folder, javac, write_files
from select_projects import POM, Checkout, libraries
from test_select_modules import selected_in

SHARED = "package lend; public class Shared { public static int one() { return 1; } }"
STEPS = """package {0}; public class Steps {{
    @io.cucumber.java.en.Given("{0} works") public void works() {{ org.junit.Assert.assertTrue({1}); }} }}"""
FEATURE = "Feature: F\nScenario: {0}\nGiven {0} works\n"
# For each module, the one that it uses and its files.
MODULES = {
    "api": (
        None,
        {
            "src/main/java/api/Plugin.java": "package api; public interface Plugin { int run(); }",
            "src/main/java/lend/Shared.java": SHARED,
            "src/main/resources/specs/host.feature": FEATURE.format("host"),
        },
    ),
    "plugin": (
        "api",
        {
            "src/main/java/ext/Sum.java": "package ext; public class Sum implements api.Plugin { "
            "public int run() { return 2; } }"
        },
    ),
    "host": (
        "api",
        {
            "src/main/resources/rules.xml": "<rules/>",
            "src/test/java/host/PluginTest.java": """package host; public class PluginTest {
                @org.junit.Test public void loads() throws Exception {
                    java.net.URL[] jars = {new java.io.File("../plugin/target/plugin.jar").toURI().toURL()};
                    Class<?> type = new java.net.URLClassLoader(jars).loadClass(System.getProperty("plugin"));
                    org.junit.Assert.assertEquals(2, ((api.Plugin) type.newInstance()).run()); } }""",
            "src/test/java/host/Steps.java": STEPS.format("host", "true"),
            "src/test/java/host/RunTest.java": """package host; import org.junit.platform.suite.api.*;
                @Suite @IncludeEngines("cucumber") @SelectPackages("specs")
                @ConfigurationParameter(key = "cucumber.glue", value = "host") public class RunTest {}""",
        },
    ),
    "solo": (
        None,
        {
            "src/main/resources/index.xml": '<include file="rules.xml"/>',
            "src/test/resources/solo.feature": FEATURE.format("solo"),
            "src/test/java/solo/Steps.java": STEPS.format("solo", "false"),
            "src/test/java/solo/SharedTest.java": """package solo; public class SharedTest {
                @org.junit.Test public void one() { lend.Shared.one(); getClass().getResource("/index.xml"); } }""",
        },
    ),
}
USES = "<dependencies><dependency><groupId>g</groupId><artifactId>{}</artifactId></dependency></dependencies>"


def make_maven_build(root):
    listed = "".join(f"<module>{name}</module>" for name in MODULES)
    write_files(root, {"pom.xml": POM.format("all", f"<modules>{listed}</modules>"), ".gitignore": "target/"})
    for name, (used, files) in MODULES.items():
        module = root / name
        write_files(module, files | {"pom.xml": POM.format(name, USES.format(used) if used else "")})
        write_files(module, {"target/fika-classpath.txt": libraries()})
        path = f"{module}/target/classes:{root}/api/target/classes:{libraries()}"
        for sources, classes in (("main", "classes"), ("test", "test-classes")):
            if (folder := module / "src" / sources / "java").exists():
                javac(folder, module / "target" / classes, "-g", "-cp", path)
            if (folder := module / "src" / sources / "resources").exists():
                shutil.copytree(folder, module / "target" / classes, dirs_exist_ok=True)
    # As with build-helper's add-source, `solo` compiles a file of `api`, which it does not use.
    shutil.copytree(root / "api/target/classes/lend", root / "solo/target/classes/lend")


@pytest.fixture
def checkout(tmp_path):
    return Checkout.of(cached_folder((MODULES, libraries()), make_maven_build), tmp_path)


def all_selected(document):
    return selected_in(document) | selected_in(document, "disconnected")


@pytest.mark.parametrize(("level", "test"), [("class", "PluginTest"), ("method", "PluginTest#loads")])
def test_a_loader_of_its_own_gets_the_classes_of_any_module(checkout, level, test):
    checkout.change({"plugin/src/main/java/ext/Sum.java": ("return 2", "return 3")})
    selected = selected_in(checkout.select("--level", level))
    assert selected & {f"host host.{test}", "host host.PluginTest"}
    assert not any(name.startswith("solo") for name in selected)


def test_a_name_in_an_unrelated_resource_does_not_show_who_reads_a_file(checkout):
    checkout.change({"host/src/main/resources/rules.xml": "<other/>"})
    assert "host host.PluginTest" in all_selected(checkout.select())


def test_a_file_that_cannot_be_mapped_affects_each_module_that_compiles_it(checkout, tmp_path):
    checkout.change({"api/src/main/java/lend/Shared.java": ("return 1", "return 0")})
    write_files(tmp_path / "old", {"Shared.java": "package lend; public class Shared {}"})
    javac(tmp_path / "old", checkout.file("solo/target/classes"))
    assert "solo solo.SharedTest" in all_selected(checkout.select())


def test_a_file_that_cannot_be_decoded_affects_each_module_that_compiles_it(checkout):
    checkout.commit().file("api/src/main/java/lend/Shared.java").write_bytes(SHARED.encode() + b" // \xff")
    assert "solo solo.SharedTest" in all_selected(checkout.select(start="HEAD"))


def test_a_scenario_depends_on_the_module_of_its_runner(checkout):
    selected = all_selected(checkout.change({"host/pom.xml": "<project/>"}).select())
    assert "api specs/host.feature:2" in selected
    assert "solo solo.feature:2" not in selected


@pytest.mark.slow
def test_a_scenario_runs_although_only_another_module_has_a_runner(checkout, tmp_path):
    checkout.change({"solo/src/test/java/solo/Steps.java": ("false", "true")})
    done = checkout.fika("--run", "--format", "json", "--output-dir", tmp_path, status=1)
    assert [failure["module"] for failure in json.loads(done.stdout)["run"]["failures"]] == ["solo"]


def test_a_constant_may_be_that_of_any_namesake_if_the_class_path_is_unknown(tmp_path):
    rate = "package shop; public class Rate {{ public static final int FEE = {}; }}"
    files = {
        "settings.gradle": "include 'a', 'b', 'c'",
        ".gitignore": "build/",
        **{f"{name}/build.gradle": "" for name in "abc"},
        "a/src/main/java/shop/Rate.java": rate.format(1),
        "b/src/main/java/shop/Rate.java": rate.format(2),
        "c/src/test/java/shop/FeeTest.java": """package shop; public class FeeTest {
            @org.junit.Test public void fee() { org.junit.Assert.assertEquals(2, Rate.FEE); } }""",
    }

    def make(root):
        write_files(root, files)
        for name, sources in (("a", "main"), ("b", "main"), ("c", "test")):
            path = f"{root}/b/build/classes/java/main:{libraries()}"
            javac(root / name / "src", root / name / "build/classes/java" / sources, "-g", "-cp", path)

    checkout = Checkout.of(cached_folder((files, libraries()), make), tmp_path)
    checkout.change({"b/src/main/java/shop/Rate.java": ("FEE = 2", "FEE = 9")})
    assert selected_in(checkout.select("--level", "method")) == {"c shop.FeeTest#fee"}
