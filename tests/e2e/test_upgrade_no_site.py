"""`upgrade` on code that no call site of the project leads to: providers, inherited methods, descriptors and tests."""

import shutil

import pytest
from harness import cached_folder, compiled, fika, files_below, java, javac, tool, write_files, write_jar
from samples import FIXTURES
from test_upgrade import upgrade

pytestmark = pytest.mark.slow

CHARSETS = "META-INF/services/java.nio.charset.spi.CharsetProvider"
PROVIDER = """extends java.nio.charset.spi.CharsetProvider {
    public java.util.Iterator<java.nio.charset.Charset> charsets() { return null; }
    public java.nio.charset.Charset charsetForName(String name) { %s return null; } }"""
LIBRARY = {
    "lib.L": "{ public static void m() {} public static void gone() {} }",
    "lib.Base": "{ public int size() { return 1; } }",
    "lib.Task": "{ public void start() { step(); } protected void step() { opt.O.m(); } }",
    "lib.Provider": PROVIDER % "",
    "lib.Filter": "{}",
    "lib.Hidden": "{ public static void go() {} }",
    "lib.Loader": "{ public static void load() throws Exception {} }",
}
NEXT = {
    "lib.L": "{ public static void m() {} }",
    "lib.Base": "{ public int size() { return 2; } }",
    "lib.Task": LIBRARY["lib.Task"],
    "lib.Provider": PROVIDER % "opt.O.m();",
    "lib.Added": PROVIDER % "opt.O.m();",
    "lib.Hidden": "{ public static void go() { opt.O.m(); } }",
    "lib.Loader": '{ public static void load() throws Exception { Class.forName("opt.O"); } }',
}
USES = {
    "plain": "lib.L.m();",
    "charsets": 'java.nio.charset.Charset.isSupported("none");',
    "overrides": "new lib.Task() { protected void step() {} }.start();",
    "computed": 'Class.forName("lib.Hidde-n".replace("-", "")).getMethod("GO".toLowerCase()).invoke(null);',
    "loads": "lib.Loader.load();",
    "manifest": 'lib.L.m(); ClassLoader.getSystemResources("META-INF/MANIFEST.MF");',
    "delegates": "new manifest.App().run();",
    "tests": "lib.L.gone();",
}
RUN = "implements Runnable { public void run() { try { %s } catch (Exception thrown) { throw new Error(thrown); } } }"
PROJECTS = {f"{name}.App": RUN % use for name, use in USES.items()} | {"inherits.App": "extends lib.Base {}"}


def sources(classes):
    return {
        name.replace(".", "/") + ".java": "package {}; public class {} {}".format(*name.split("."), body)
        for name, body in classes.items()
    }


@pytest.fixture(scope="module")
def world():
    """The library is built against `opt`, which no project has."""
    parts = {"opt": {"opt.O": "{ public static void m() {} }"}, "old": LIBRARY, "new": NEXT, "apps": PROJECTS}

    def build(folder):
        for part, classes in parts.items():
            write_files(folder / "src" / part, sources(classes))
            javac(folder / "src" / part, folder / part, "-cp", f"{folder}/opt:{folder}/old")
        javac(FIXTURES / "upgrade/driver", folder / "driver")

    return cached_folder((parts, files_below(FIXTURES / "upgrade/driver")), build)


class Bump:
    def __init__(self, world, folder):
        self.world, self.folder = world, folder

    def jars(self, old=(), new=()):
        for name, files in [("old", old), ("new", new)]:
            write_jar(self.folder / f"{name}.jar", files_below(self.world / name) | dict(files))

    def classes(self, name, prefix=""):
        return {f"{prefix}{name}/{path}": code for path, code in files_below(self.world / "apps" / name).items()}

    def run(self, name, version, *options):
        path = f"{self.world}/driver:{self.world}/apps:{version}.jar"
        return java(*options, "-cp", path, "Drive", f"{name}.App", cwd=self.folder).strip()

    def errors(self, name):
        return [self.run(name, version) for version in ["old", "new"]]

    def inputs(self, name):
        return [write_jar(self.folder / "app.jar", self.classes(name)), "--classpath", "old.jar"]

    def report(self, *inputs):
        return upgrade(*inputs, "--old", "old.jar", "--new", "new.jar", cwd=self.folder)

    def module(self, files):
        """A built Maven module that has the old version."""
        pom = "<project><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></project>"
        write_files(self.folder / "shop", {"pom.xml": pom} | self.classes("plain", "target/classes/") | files)
        return ["shop", "--classpath", "old.jar"]


@pytest.fixture
def bump(world, tmp_path):
    made = Bump(world, tmp_path)
    made.jars()
    return made


def breaks(report):
    return [(one["kind"], one["subject"], one["uses"][0]["file"]) for one in report["breaks"]]


def test_an_inherited_method_changes(bump):
    [change] = bump.report(*bump.inputs("inherits"))["changes"]
    assert (change["method"], change["callSites"], change["tested"]) == ("lib.Base.size()", [], False)
    text = fika("upgrade", *bump.inputs("inherits"), "--old", "old.jar", "--new", "new.jar", cwd=bump.folder).stdout
    assert "Base.size()  with no call site" in text


@pytest.mark.parametrize(("old", "provider"), [({CHARSETS: "lib.Provider"}, "Provider"), ({}, "Added")])
def test_a_provider_that_the_jdk_loads_is_linked(bump, old, provider):
    bump.jars(old, {CHARSETS: f"lib.{provider}"})
    assert bump.errors("charsets") == ["none", "NoClassDefFoundError"]
    report = bump.report(*bump.inputs("charsets"))
    assert breaks(report) == [("class-removed", "opt.O", f"lib/{provider}.java")]
    assert [change.get("resource") for change in report["changes"]] == [None if old else CHARSETS]


def test_a_class_that_a_registry_lists(bump):
    imports = "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports"
    bump.jars({imports: "lib.Filter"}, {imports: "lib.Filter\nlib.Added"})
    report = bump.report(*bump.inputs("plain"))
    assert [subject for _, subject, _ in breaks(report)] == ["lib.Filter", "opt.O"]
    assert imports in [change.get("resource") for change in report["changes"]]


def test_a_class_that_web_xml_names(bump):
    web = {"WEB-INF/web.xml": "<web-app><filter><filter-class>lib.Filter</filter-class></filter></web-app>"}
    war = write_jar(bump.folder / "app.war", bump.classes("plain", "WEB-INF/classes/") | web)
    assert breaks(bump.report(war, "--classpath", "old.jar")) == [("class-removed", "lib.Filter", "WEB-INF/web.xml")]
    module = bump.module({f"src/main/webapp/{name}": text for name, text in web.items()})
    assert breaks(bump.report(*module)) == [("class-removed", "lib.Filter", "src/main/webapp/WEB-INF/web.xml")]


def test_the_tests_use_a_library_that_the_main_code_has_too(bump):
    assert bump.errors("tests") == ["none", "NoSuchMethodError"]
    assert breaks(bump.report(*bump.module({}))) == []
    [found] = bump.report(*bump.module(bump.classes("tests", "target/test-classes/")))["breaks"]
    [use] = found["uses"]
    assert (found["subject"], found["certain"]) == ("lib.L.gone()", True)
    assert (use["method"], use["jar"]) == ("tests.App.run()", None)


def test_what_the_project_overrides_needs_no_optional_dependency(bump):
    assert bump.errors("overrides") == ["none", "none"]
    assert breaks(bump.report(*bump.inputs("overrides"))) == []


def test_a_method_that_only_the_probes_show(bump):
    assert bump.run("computed", "old", f"-javaagent:{tool('jacocoagent.jar')}") == "none"
    assert bump.run("computed", "new") == "InvocationTargetException"
    report = bump.report(*bump.inputs("computed"), "--jacoco", "jacoco.exec")
    assert breaks(report) == [("class-removed", "opt.O", "lib/Hidden.java")]
    assert [(change["method"], change["tested"]) for change in report["changes"]] == [("lib.Hidden.go()", True)]


def test_the_new_version_loads_a_class_by_name(bump):
    assert bump.errors("loads") == ["none", "ClassNotFoundException"]
    assert breaks(bump.report(*bump.inputs("loads"))) == [("class-removed", "opt.O", "lib/Loader.java")]
    assert breaks(bump.report(*bump.inputs("loads"), "--classpath", bump.world / "opt")) == []


def test_the_manifest_counts_only_for_the_project_and_the_library(bump):
    manifest = "META-INF/MANIFEST.MF"
    bump.jars({manifest: "Implementation-Version: 1\n"}, {manifest: "Implementation-Version: 2\n"})
    inputs = bump.inputs("manifest")
    assert [change["resource"] for change in bump.report(*inputs)["changes"]] == [manifest]
    other = write_jar(bump.folder / "other.jar", bump.classes("manifest"))
    assert bump.report(*bump.inputs("delegates"), "--classpath", other)["changes"] == []


def test_a_package_that_is_no_longer_open(tmp_path):
    def module(name, descriptor, classes, *path):
        options = ["-p", ":".join(map(str, path))] if path else []
        built = compiled(sources(classes) | {"module-info.java": descriptor}, *options)
        return shutil.copy(built / "classes.jar", tmp_path / f"{name}.jar")

    classes = {"lib.A": "{ int f; }", "lib.B": "{ int f; }", "lib.C": "{ int f; }"}
    old = module("old", "open module lib { exports lib; }", classes)
    opens = (
        "public static void all(Object one) { for (var f : one.getClass().getDeclaredFields()) f.setAccessible(true); }"
    )
    binder = module("binder", "module binder { exports binder; }", {"binder.Open": f"{{ {opens} }}"})
    main = """{ static void own() throws Exception { lib.A.class.getDeclaredField("f").setAccessible(true); }
        static void plain() { new lib.C().toString(); }
        static void bound() { binder.Open.all(new lib.B()); }
        public static void main(String[] all) throws Exception { own(); plain(); bound(); } }"""
    app = module("app", "module app { requires lib; requires binder; }", {"app.App": main}, old, binder)
    for user, refused in [("app", "lib.B"), ("binder", "lib.A")]:
        new = module("new", f"module lib {{ exports lib; opens lib to {user}; }}", classes)
        with pytest.raises(AssertionError, match=f"InaccessibleObjectException.* {refused}.f"):
            java("-p", f"{app}:{binder}:{new}", "-m", "app/app.App")
        report = upgrade(app, "--classpath", binder, "--old", old, "--new", new, cwd=tmp_path)
        assert breaks(report) == [("less-visible", refused, "app/App.java")]
