"""Kotlin's source in records. Each call in fixtures/members has a label of its own."""

import re

import pytest
from harness import analyze, cached_folder, files_below, java, tool, write_files, write_jar
from samples import FIXTURES, brief

pytestmark = pytest.mark.slow

SOURCE = (FIXTURES / "members/elsewhere/Members.kt").read_text()
MARK = " // PATH: Test should invoke the next Net.send(...) [step in execution path]"

# The first and last line of the declaration that holds each call, and an entry point.
DECLARATIONS = {
    "topProperty": ("val greeting", "val greeting", "Tools.getGreeting"),
    "extension": ("/** Shouts. */", "fun String.shout", "Tools.shout"),
    "quoted": ("fun `with spaces`", "fun `with spaces`", "Tools.with spaces"),
    "jvmName": ('@JvmName("renamed")', "fun original", "Tools.renamed"),
    "default": ("fun withDefault(", ") = first + second", "Tools.withDefault"),
    "behindDefault": ("private fun helper", "private fun helper", "Tools.withDefault"),
    "privateDefault": ("private fun hiddenDefault", "private fun hiddenDefault", "Tools.usesHiddenDefault"),
    "reified": ("inline fun <reified T> nameOf", "inline fun", "Tools.nameOf"),
    "suspend": ("suspend fun waits", "}", "Tools.waits"),
    "suspendLambda": ("fun later", "}", "Tools.later"),
    "local": ("fun local", "fun local", "Tools.outer"),
    "regenerated": ("fun sorted", "}", "Tools.sorted"),
    "interfaceDefault": ("fun open", "fun open", "Port.open"),
    "interfaceBody": ("fun close", "fun close", "Port.close"),
    "constructorDefault": ("class Till", "}", "Till.<init>"),
    "getter": ("var label", "}", "Till.getLabel"),
    "setter": ("var label", "}", "Till.setLabel"),
    "secondary": ("constructor(number", "}", "Till.<init>"),
    "overloadInt": ("fun add(amount: Int)", "fun add", "Till.add"),
    "overloadString": ("fun add(amount: String)", "fun add", "Till.add"),
    "lambda": ("fun each", "}", "Till.each"),
    "object": ("override fun run", "}", "Till.task"),
    "companionProperty": ("val shared", "val shared", "Till.<init>"),
    "companion": ("@JvmStatic", "fun make", "Till.Companion.make"),
    "objectInit": ("init {", "init {", "Registry.touch"),
    "entry": ("enum class Size {", "}", "Size.values"),
}


@pytest.fixture(scope="module")
def project():
    def build(folder):
        write_files(
            folder, {"src/elsewhere/Members.kt": SOURCE, "Kit.kt": (FIXTURES / "inline/kit/Kit.kt").read_text()}
        )
        compiler = ["-cp", tool("kotlin") / "*", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib"]
        stdlib = tool("kotlin") / "kotlin-stdlib.jar"
        java(*compiler, "-no-reflect", "-nowarn", "-cp", stdlib, "-d", "all", "src", "Kit.kt", cwd=folder)
        for name, package in {"kit.jar": "kit/", "app.jar": "depot/"}.items():
            write_jar(
                folder / name, {n: data for n, data in files_below(folder / "all").items() if n.startswith(package)}
            )

    return cached_folder(SOURCE, build)


def analysed(project, output, sources="src"):
    classpath = f"kit.jar:{tool('kotlin') / 'kotlin-stdlib.jar'}"
    return analyze(
        "app.jar", "--classpath", classpath, "--ignore", "kotlin", "--sources", sources, cwd=project, output=output
    )


@pytest.fixture(scope="module")
def analysis(project, tmp_path_factory):
    return analysed(project, tmp_path_factory.mktemp("kotlin"))


def site_of(analysis, label):
    line = SOURCE[: SOURCE.index(f'"#{label}"')].count("\n") + 1
    [site] = [site for site in analysis.sites if site["line"] == line and "Net.send" in site["target"]]
    return site


def records_of(analysis, label):
    return [record for record in analysis.records if site_of(analysis, label)["id"] in record["callSites"]]


def is_marked(label, text):
    return any(f'"#{label}"' in line and line.endswith(MARK) for line in text.splitlines())


def test_each_call_is_marked_on_its_line(analysis):
    for label in set(re.findall(r'"#(\w+)"', SOURCE)) - {"privateReified", "template"}:
        records = records_of(analysis, label)
        assert records, label
        assert all(is_marked(label, record["methodSources"][-1]) for record in records), label


@pytest.mark.parametrize("label", DECLARATIONS)
def test_the_text_is_the_whole_declaration(analysis, label):
    first, last, entry_point = DECLARATIONS[label]
    record = next(record for record in records_of(analysis, label) if brief(record["entryPoint"]) == entry_point)
    lines = record["methodSources"][-1].splitlines()
    assert lines[0].startswith(first) and lines[-1].strip().startswith(last)
    assert not [text for text in record["methodSources"][:-1] if "No source" in text and "values" not in text]


def test_a_mark_never_stands_in_a_string(analysis):
    [record] = records_of(analysis, "template")
    assert record["methodSources"] == [f'fun inText() = """\n    ${{Net.send("#template")}} }}\n    """{MARK}']


def test_a_default_argument_belongs_to_its_function(analysis):
    site = site_of(analysis, "default")
    assert [site["caller"]] == site["entryPoints"] == ["depot.Tools.withDefault(java.lang.String, java.lang.String)"]
    assert site_of(analysis, "privateReified")["entryPoints"] == []


def test_an_overload_that_the_compiler_adds_shows_its_own_constructor(analysis):
    records = records_of(analysis, "constructorDefault")
    [text] = [record["methodSources"][0] for record in records if record["entryPoint"].endswith("(java.lang.String)")]
    assert text.startswith("class Till // PATH") and text.endswith('Exception(Net.send("#super"))')


def test_the_context_of_a_class(analysis):
    [record] = records_of(analysis, "getter")
    assert [text.splitlines()[0] for text in record["constructors"]] == [
        "class Till",
        'constructor(number: Long) : this("") {',
    ]
    assert [re.search(r"va[lr] (\w+)", text)[1] for text in record["fieldDeclarations"]] == [
        "owner",
        "count",
        "stamp",
        "label",
        "cached",
    ]
    assert [text.split(":")[0] for text in record["setters"]] == ["var count", "var label"]
    assert record["imports"] == ["import kit.Net;", "import kit.Url as Address;"]
    assert {record["conditionCount"] for record in records_of(analysis, "suspend")} == {3}


def test_source_that_has_moved_is_marked_by_name(project, tmp_path):
    write_files(tmp_path, {"src/Members.kt": SOURCE.replace("suspend fun waits", "\nsuspend fun waits")})
    moved = analysed(project, tmp_path, tmp_path / "src")
    assert "stale-source" in moved.diagnostic_codes
    for label in ("suspend", "overloadInt", "overloadString", "lambda"):
        assert all(is_marked(label, record["methodSources"][-1]) for record in records_of(moved, label)), label
    marked = [line for record in moved.records for line in record["methodSources"][-1].splitlines() if MARK in line]
    assert [line for line in marked if "Net.send(" not in line.replace(MARK, "") and '"""' not in line] == []
