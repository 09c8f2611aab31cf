"""Sites, verdicts and entry points, against the answers in the fixtures' comments."""

import re
from collections import Counter
from pathlib import Path

import pytest
from harness import analyze, compiled, java, run, tool
from samples import COVERAGE_ARGUMENTS, FIXTURES, brief, expectations, library, sample

BUILDS = [
    *[("idioms", compiler) for compiler in ("javac", "jdk8", "jdk11", "jdk21", "jdk25", "ecj")],
    ("reflection", "javac"),
    ("reflection", "ecj"),
    ("modern", "jdk25"),
    ("kotlin", "kotlin"),
    ("lombok", "lombok"),
]


def sites_of(folder, output, form="exec", *more):
    return analyze(
        "app.jar",
        "--classpath",
        "acme.jar",
        "--ignore",
        "kotlin",
        *COVERAGE_ARGUMENTS[form],
        *more,
        cwd=folder,
        output=output,
    )


@pytest.mark.parametrize("form", COVERAGE_ARGUMENTS)
@pytest.mark.parametrize(("name", "compiler"), BUILDS)
def test_sites_are_as_the_comments_say(name, compiler, form, tmp_path):
    sites = sites_of(sample(name, compiler), tmp_path, form).sites
    sites.sort(key=lambda site: (site["file"], site["line"], int(site["id"].rpartition("@")[2])))
    expected = expectations(name)
    assert [(site["file"], site["line"], brief(site["target"])) for site in sites] == [
        (one.file, one.line, one.target) for one in expected
    ]
    for site, one in zip(sites, expected, strict=True):
        assert site["coverage"] in ({one.verdict, "unknown"} if one.shared and form != "exec" else {one.verdict}), one
        assert site["dependency"] == "acme.jar"
        if "kind" in one.details:
            assert site["kind"] == one.details["kind"], one
        if "from" in one.details:
            assert {brief(entry) for entry in site["entryPoints"]} == set(one.details["from"].split(",")) - {""}, one


@pytest.mark.parametrize(("name", "compiler"), BUILDS)
def test_the_comments_agree_with_what_really_ran(name, compiler):
    ran = set(re.findall(r"called (\S+) at (\S+):(\d+)", (sample(name, compiler) / "calls.txt").read_text()))
    covered = [one for one in expectations(name) if one.verdict == "covered"]
    assert ran == {(one.target, Path(one.file).name, str(one.line)) for one in covered}


@pytest.mark.parametrize("form", COVERAGE_ARGUMENTS)
def test_without_debug_information_there_are_no_lines_and_nothing_is_wrong(form, tmp_path):
    sites = sites_of(sample("idioms", "no-debug"), tmp_path, form).sites
    assert {site["line"] for site in sites} == {None}
    found = Counter((site["file"], brief(site["target"]), site["coverage"]) for site in sites)
    expected = Counter((one.file, one.target, one.verdict) for one in expectations("idioms"))
    # Only lines tell a field initialiser from two constructors that begin alike, so each copy stands alone.
    expected["depot/Copies.java", "Channel.<init>", "uncovered"] += 1
    assert found.total() == expected.total()
    assert {verdict for _, _, verdict in found - expected} <= (set() if form == "exec" else {"unknown"})


def test_reflective_calls_that_cannot_be_followed_are_listed(tmp_path):
    unresolved = sites_of(sample("reflection"), tmp_path).document["unresolvedReflection"]
    lines = (FIXTURES / "reflection/app/depot/Mirror.java").read_text().splitlines()
    expected = {
        (number, line.partition("// unresolved ")[2]) for number, line in enumerate(lines, 1) if "// unresolved" in line
    }
    assert {(call["line"], brief(call["api"])) for call in unresolved} == expected


def test_a_field_initialiser_is_one_site_with_a_path_through_each_constructor(tmp_path):
    source = """package depot; public class Twice {
        private final String text = acme.Codec.encode("field");
        public Twice() {}
        public Twice(int a) { this(); }
        public Twice(long a) {}
        public Twice(char a) { acme.Codec.decode("a"); } public Twice(byte a) { acme.Codec.decode("b"); }
    }"""
    analysis = analyze(compiled({"depot/Twice.java": source}, "-cp", library()) / "classes", cwd=tmp_path, output=".")
    assert Counter(brief(site["target"]) for site in analysis.sites) == {"Codec.encode": 1, "Codec.decode": 2}
    (field,) = [site for site in analysis.sites if site["line"] == 2]
    constructors = {f"depot.Twice.<init>({parameter})" for parameter in ("", "long", "char", "byte")}
    assert set(field["entryPoints"]) == constructors
    assert {record["directCaller"] for record in analysis.records if field["id"] in record["callSites"]} == constructors


@pytest.mark.parametrize("debug", ["-g", "-g:none", "-nowarn"])
def test_equal_lambdas_that_share_a_body_do_not_share_a_verdict(debug, tmp_path):
    source = """package depot; public class Twins {
        public static Runnable ran() { return () -> acme.Codec.encode("same"); }
        public static Runnable cold() { return () -> acme.Codec.encode("same"); }
        public static void main(String[] arguments) { cold(); ran().run(); }
    }"""
    classes = compiled({"depot/Twins.java": source}, debug, "-cp", library()) / "classes"
    java(f"-javaagent:{tool('jacocoagent.jar')}", "-cp", f"{classes}:{library()}", "depot.Twins", cwd=tmp_path)
    sites = analyze(classes, "--jacoco", "jacoco.exec", cwd=tmp_path, output=".").sites
    assert len({site["id"] for site in sites}) == 2
    assert [(brief(site["caller"]), site["line"]) for site in sites] == [
        ("Twins.cold", None if debug == "-g:none" else 3),
        ("Twins.ran", None if debug == "-g:none" else 2),
    ]
    merged = len(re.findall(r"lambda\$", run("javap", "-p", classes / "depot/Twins.class"))) == 1
    assert [site["coverage"] for site in sites] == (["unknown"] * 2 if merged else ["uncovered", "covered"])


def test_the_line_of_a_site_always_has_a_path_comment(tmp_path):
    source = """package depot; import acme.*; public class Spread {
        public Object creation() { return new Channel( // one
            "two".length()); } // two
        public Object field() { return java.util.List.of(1, // three
            Mode.FAST); } // four
        public Object anonymous() {
            return new Channel(2) { // five
            };
        }
    }"""
    folder = compiled({"depot/Spread.java": source}, "-g", "-cp", library())
    analysis = analyze(folder / "classes", "--sources", folder / "src", cwd=tmp_path, output=".")
    assert len(analysis.sites) == 3
    for site in analysis.sites:
        (record,) = [record for record in analysis.records if site["id"] in record["callSites"]]
        label = source.splitlines()[site["line"] - 1].partition("//")[2]
        assert f"//{label} // PATH: " in record["methodSources"][-1]


TIES = """package depot; public class Ties {
    interface Step { void take(); }
    private static class A implements Step { public void take() { goal(); } }
    private static class B implements Step { public void take() {} }
    public void certain(Step step) { step.take(); z(); }
    public void named() { z(); y(); }
    public void shortest() { longer(); z(); }
    private void longer() { y(); }
    private static void y() { goal(); }
    private static void z() { goal(); }
    private static void goal() { acme.Codec.encode(""); }
}"""


def test_paths_are_shortest_then_most_certain_then_first_by_name(tmp_path):
    records = analyze(
        compiled({"depot/Ties.java": TIES}, "-cp", library()) / "classes", cwd=tmp_path, output="."
    ).records
    assert sorted([brief(method).removeprefix("Ties.") for method in record["path"][:-1]] for record in records) == [
        ["certain", "z", "goal"],
        ["named", "y", "goal"],
        ["shortest", "z", "goal"],
    ]


SIBLINGS = """package depot; public class Siblings {
    abstract static class Step { abstract void take(Step next); }
    static class A extends Step { void take(Step next) { next.take(this); acme.Codec.encode("a"); } }
    static class B extends Step { void take(Step next) { acme.Codec.encode("b"); } }
    static class E extends Step { void take(Step next) { acme.Codec.encode("e"); } }
    static class C extends Step { void take(Step next) { acme.Codec.encode("c"); } }
    public static class D extends C { void take(Step next) {} public void inherited() { super.take(this); } }
    public void start(Step step) { relay(step); }
    public void direct(B b) { b.take(b); }
    private void relay(Step step) { step.take(step); }
}"""


def test_overrides_share_only_the_paths_that_lead_to_each(tmp_path):
    classes = compiled({"depot/Siblings.java": SIBLINGS}, "-cp", library()) / "classes"
    records = analyze(classes, cwd=tmp_path, output=".").records
    assert sorted(
        [brief(method).removeprefix("Siblings.") for method in record["path"][:-1]] for record in records
    ) == [
        ["D.inherited", "C.take"],
        ["direct", "B.take"],
        ["start", "relay", "A.take"],
        ["start", "relay", "B.take"],
        ["start", "relay", "C.take"],
        ["start", "relay", "E.take"],
    ]


def test_paths_past_the_limit_are_flagged(tmp_path):
    classes = compiled({"depot/Ties.java": TIES}, "-cp", library()) / "classes"
    (site,) = analyze(classes, "--limit", "paths=2", cwd=tmp_path, output=".").sites
    assert ([brief(entry) for entry in site["entryPoints"]], site["pathsTruncated"]) == (
        ["Ties.certain", "Ties.named"],
        True,
    )
    (site,) = analyze(classes, "--limit", "paths=3", cwd=tmp_path, output=".").sites
    assert "pathsTruncated" not in site


def test_only_the_jdk_is_ignored_and_prefixes_match_at_a_dot(tmp_path):
    names = ["com.sun.jna.Native", "javax.inject.Named", "com.foo.A", "com.foobar.B"]
    template = "package {}; public class {} {{ public static void call() {{}} }}"
    libraries = compiled({name.replace(".", "/") + ".java": template.format(*name.rsplit(".", 1)) for name in names})
    calls = "".join(f"{name}.call();" for name in names) + "javax.net.SocketFactory.getDefault();"
    app = compiled(
        {"App.java": f"public class App {{ public void run() {{ {calls} }} }}"}, "-cp", libraries / "classes"
    )
    sites = analyze(
        app / "classes", "--classpath", libraries / "classes.jar", "--ignore", "com.foo", cwd=tmp_path, output="."
    ).sites
    assert {site["target"] for site in sites} == {f"{name}.call()" for name in names if name != "com.foo.A"}
    # Without its jar, the call of JNA is no site, and a gate must not pass for that.
    assert "not-in-jdk" in analyze(app / "classes", cwd=tmp_path, output=".").diagnostic_codes


def test_without_a_class_path_or_a_jdk_no_site_is_lost(idioms, tmp_path):
    whole = {site["id"]: site for site in sites_of(idioms, tmp_path).sites}
    bare = analyze("app.jar", "--jacoco", "jacoco.exec", cwd=idioms, output=tmp_path, env={"PATH": "", "JAVA_HOME": ""})
    found = {site["id"]: site for site in bare.sites}
    assert {"no-classpath", "no-jdk"} <= set(bare.diagnostic_codes)
    for site_id, site in whole.items():
        assert (found[site_id]["target"], found[site_id]["dependency"]) == (site["target"], None)
        assert set(found[site_id]["entryPoints"]) >= set(site["entryPoints"])
    # Only the library's classes can tell that it inherits these from the JDK.
    assert {brief(found[extra]["target"]) for extra in found.keys() - whole.keys()} == {"Channel.forEach", "Mode.name"}
