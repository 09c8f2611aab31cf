"""JaCoCo's data in all the forms that it comes in. tests/coverage/ checks verdicts on random programs."""

import re
import shutil
import struct

import pytest
from harness import analyze, cached_folder, compiled, fika, java, javac, tool, write_files

LIBRARY = {
    "lib/Lib.java": """package lib;
public class Lib {
    public static boolean yes() { return true; }
    public static boolean no() { return false; }
    public static boolean rare() { return false; }
    public static void first() {}
    public static void second() {}
    public static void third() {}
}"""
}

# The blank first line is one that HTML parsers drop.
SHOP = """
package app;
import lib.Lib;
public class Shop {
    public static void left() {
        Lib.first(); // Größe & <tags>
    }
    public static void right() {
        Lib.second();
    }
    public static boolean either(boolean skip) {
        if (Lib.yes() && skip) return Lib.rare(); return Lib.no();
    }
    private static boolean third() { Lib.third(); return true; }
}
"""
DRIVER = """public class Drive {
    public static void main(String[] args) throws Exception {
        for (String word : args) {
            String[] parts = word.split("#");
            for (java.lang.reflect.Method method : Class.forName(parts[0]).getMethods()) {
                if (method.getName().equals(parts[1])) {
                    method.invoke(null, method.getParameterCount() == 0 ? new Object[0] : new Object[] {false});
                }
            }
        }
    }
}"""
FORMS = {"exec": "jacoco.exec", "xml": "xml/jacoco.xml", "html": "html"}
LEFT = ("app.Shop#left", "app.Shop#either")
AFTER_LEFT = {"first": "covered", "second": "uncovered", "yes": "covered", "third": "uncovered"}


def measure(sources, calls, options=("-g",), home=None, patch=None):
    """A folder with classes/ and the three forms of coverage, after running `calls`."""
    support = compiled(LIBRARY | {"Drive.java": DRIVER}, "--release", "8") / "classes"

    def build(folder):
        write_files(folder / "src", sources)
        javac(folder / "src", folder / "classes", "-cp", support, *options, home=home)
        for file in folder.rglob("*.class") if patch else []:
            file.write_bytes(file.read_bytes().replace(*patch))
        java(
            f"-javaagent:{tool('jacocoagent.jar')}=excludes=lib.*", "-cp", f"classes:{support}", "Drive", *calls,
            cwd=folder,
        )  # fmt: skip
        (folder / "xml").mkdir()
        java(
            "-jar", tool("jacococli.jar"), "report", "jacoco.exec", "--classfiles", "classes", "--sourcefiles", "src",
            "--xml", FORMS["xml"], "--html", "html", "--csv", "jacoco.csv", "--encoding", "UTF-8",
            cwd=folder,
        )  # fmt: skip

    return cached_folder((sources, calls, options, home, patch, DRIVER), build)


@pytest.fixture(scope="module")
def left():
    return measure({"app/Shop.java": SHOP}, LEFT)


@pytest.fixture(scope="module")
def right():
    return measure({"app/Shop.java": SHOP}, ("app.Shop#right",))


@pytest.fixture(scope="module")
def foreign():
    other = "package other; public class Other { public static void run() { lib.Lib.first(); } }"
    return measure({"other/Other.java": other}, ("other.Other#run",))


@pytest.fixture
def judge(tmp_path):
    def judge(project, *data):
        arguments = [word for path in data for word in ("--jacoco", path)]
        result = analyze(project / "classes", *arguments, cwd=tmp_path, output="out")
        by_name = {re.search(r"(\w+)\(", site["target"])[1]: site for site in result.sites}
        result.verdicts = {name: site["coverage"] for name, site in by_name.items()}
        result.reasons = {name: site["reason"] for name, site in by_name.items()}
        result.warnings = {code for code in result.diagnostic_codes if re.search("coverage|report", code)}
        return result

    return judge


@pytest.fixture
def refusal(left, tmp_path):
    def refusal(path, *more):
        return fika("analyze", left / "classes", "--jacoco", path, *more, cwd=tmp_path, status=2).stderr

    return refusal


@pytest.fixture
def html(left, tmp_path):
    return shutil.copytree(left / "html", tmp_path / "html")


def edit(path, change):
    path.write_text(change(path.read_text("utf-8")), "utf-8")


def rewritten_xml(project, folder, change, encoding="utf-8"):
    path = folder / "edited.xml"
    path.write_bytes(change((project / FORMS["xml"]).read_text("utf-8")).encode(encoding))
    return path


@pytest.mark.parametrize(
    ("form", "reasons"),
    [
        ("exec", ["probe-hit", "probe-missed", "probe-hit", "probe-hit"]),
        ("xml", ["line-covered", "line-missed", "deduced-covered", "line-partial"]),
        ("html", ["line-covered", "line-missed", "deduced-covered", "line-partial"]),
    ],
)
def test_each_form_works_alone(left, judge, form, reasons):
    result = judge(left, left / FORMS[form])
    assert result.verdicts.items() >= AFTER_LEFT.items()
    assert [result.reasons[name] for name in ("first", "second", "yes", "no")] == reasons
    assert not result.warnings


def test_files_are_told_by_content(left, judge, tmp_path):
    for form in ("exec", "xml"):
        shutil.copy(left / FORMS[form], tmp_path / "data.html")
        assert judge(left, "data.html").verdicts.items() >= AFTER_LEFT.items()


@pytest.mark.parametrize("named", [".", "build", "build/reports/jacoco/test", "build/reports/jacoco/test/html/"])
def test_a_gradle_report_is_found_with_its_xml(left, tmp_path, named):
    reports = tmp_path / "build/reports/jacoco/test"
    shutil.copytree(left / "html", reports / "html")
    shutil.copy(left / FORMS["xml"], reports / "jacocoTestReport.xml")
    (reports / "html/app/Shop.html").unlink()  # Only verdicts from HTML need it.
    result = analyze(left / "classes", "--jacoco", named, cwd=tmp_path, output="out")
    assert "line-covered" in [site["reason"] for site in result.sites]
    assert "Lib.second();" in str(result.records)


def test_another_report_beside_the_folder_is_left_alone(left, right, html, judge, tmp_path):
    shutil.copy(right / FORMS["xml"], tmp_path / "jacocoTestReport.xml")
    write_files(tmp_path, {"jacoco.xml": "<report>"})
    result = judge(left, html)
    assert result.verdicts["second"] == "uncovered" and not result.warnings


@pytest.mark.parametrize("one", FORMS)
@pytest.mark.parametrize("other", FORMS)
def test_covered_in_any_is_covered(left, right, judge, one, other):
    verdicts = judge(left, left / FORMS[one], right / FORMS[other]).verdicts
    # A line that one run missed and another covered in part stays open.
    partial = {"no": "covered", "rare": "uncovered"} if one == "exec" else {"no": "unknown", "rare": "unknown"}
    assert verdicts == AFTER_LEFT | partial | {"second": "covered"}


def test_joined_exec_files_merge(left, right, judge, tmp_path):
    write_files(tmp_path, {"all.exec": (left / "jacoco.exec").read_bytes() + (right / "jacoco.exec").read_bytes()})
    assert judge(left, "all.exec").verdicts == AFTER_LEFT | {"second": "covered", "no": "covered", "rare": "uncovered"}


@pytest.mark.parametrize("form", ["xml", "html"])
def test_a_report_adds_no_doubt_to_the_exec_that_it_was_made_from(left, judge, form):
    assert judge(left, left / FORMS[form]).verdicts["rare"] == "unknown"
    assert judge(left, left / FORMS[form], left / "jacoco.exec").reasons["rare"] == "probe-missed"


@pytest.mark.parametrize("form", FORMS)
def test_data_of_another_module_says_nothing(left, foreign, judge, form):
    alone = judge(left, foreign / FORMS[form])
    assert set(alone.reasons.values()) == {"class-not-in-report"}
    assert alone.warnings == {"foreign-coverage"}
    assert judge(left, foreign / FORMS[form], left / FORMS["xml"]).verdicts.items() >= AFTER_LEFT.items()


def test_a_class_that_the_exec_lacks_was_never_loaded(left, tmp_path):
    idle = "package app; public class Idle { public void run() { lib.Lib.first(); } }"
    project = compiled(LIBRARY | {"app/Shop.java": SHOP, "app/Idle.java": idle})
    result = analyze(project / "classes/app", "--jacoco", left / "jacoco.exec", cwd=tmp_path, output="out")
    assert [(site["coverage"], site["reason"]) for site in result.sites if "Idle" in site["id"]] == [
        ("uncovered", "class-not-loaded")
    ]


@pytest.mark.parametrize("form", ["xml", "html"])
def test_an_all_zero_report_is_flagged(judge, form):
    project = measure({"app/Shop.java": SHOP}, ())
    assert judge(project, project / FORMS[form]).warnings == {"empty-coverage"}


CHANGES = {
    "moved": ("import lib.Lib;", "import lib.Lib;\n\n\n"),
    "longer": ("Lib.first();", "if (Lib.no()) Lib.first();"),
    "new method": ("public class Shop {", "public class Shop { void added() {}"),
    "renamed": ("void right", "void wrong"),
    "same shape": ("Lib.first();", "Lib.third();"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_class_is_stale(left, judge, tmp_path, change, form):
    changed = compiled(LIBRARY | {"app/Shop.java": SHOP.replace(*CHANGES[change])})
    shutil.copytree(changed / "classes/app", tmp_path / "classes/app")
    data = [left / FORMS[form]]
    if form == "html" and change != "same shape":
        # Without the checksums on the sessions page, the counters must show it.
        data = [shutil.copytree(left / "html", tmp_path / "html", ignore=shutil.ignore_patterns("*-sessions.html"))]
    if form == "xml" and change == "same shape":
        data.append(left / "html")  # XML has no checksums.
    result = judge(tmp_path, *data)
    assert set(result.reasons.values()) == {"stale-coverage"}
    assert result.warnings == {"stale-coverage"}


def test_a_wrong_number_of_probes_is_stale(left, judge, tmp_path):
    data = (left / "jacoco.exec").read_bytes()
    at = data.index(b"app/Shop") + len("app/Shop")
    count = data[at] + (-1 if data[at] % 8 == 0 else 1)
    write_files(tmp_path, {"other.exec": data[:at] + bytes([count]) + data[at + 1 :]})
    assert set(judge(left, "other.exec").reasons.values()) == {"stale-coverage"}


def test_data_about_this_version_outweighs_older_data(left, judge, tmp_path):
    older = measure({"app/Shop.java": SHOP.replace(*CHANGES["longer"])}, ("app.Shop#right",))
    write_files(tmp_path, {"both.exec": (older / "jacoco.exec").read_bytes() + (left / "jacoco.exec").read_bytes()})
    result = judge(left, "both.exec")
    assert result.verdicts.items() >= AFTER_LEFT.items() and not result.warnings


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("options", [("-g:none",), ("--release", "9")])
def test_no_debug_information_and_java_9_ids(judge, options, form):
    project = measure({"app/Shop.java": SHOP}, LEFT, options=options)
    assert judge(project, project / FORMS[form]).verdicts.items() >= AFTER_LEFT.items()


@pytest.mark.parametrize("form", FORMS)
def test_subroutines_leave_only_their_own_method_unknown(judge, form):
    source = """package app;
public class Old {
    public static void before() { lib.Lib.first(); }
    public static void cleanUp() {
        try {
            lib.Lib.yes();
        } finally {
            lib.Lib.no();
        }
    }
    public static void idle() { lib.Lib.second(); }
    public static void after() { lib.Lib.third(); }
}"""
    options = ("-source", "1.4", "-target", "1.4", "-XDjsrlimit=0", "-nowarn")
    calls = ("app.Old#before", "app.Old#cleanUp", "app.Old#after")
    project = measure({"app/Old.java": source}, calls, options=options, home=tool("jdk8"))
    verdicts = judge(project, project / FORMS[form]).verdicts
    assert [verdicts[name] for name in ("first", "second", "third")] == ["covered", "uncovered", "covered"]
    assert verdicts["yes"] == ("unknown" if form == "exec" else "covered")
    assert verdicts["no"] != "uncovered"


@pytest.mark.parametrize("form", FORMS)
def test_line_number_zero(judge, form):
    source = SHOP.replace("Lib.first();", "Lib.first();" + "\n" * 771 + "Lib.no();").replace(
        "return Lib.no()", "return true"
    )
    project = measure({"app/Shop.java": source}, LEFT, patch=(struct.pack(">HH", 3, 777), struct.pack(">HH", 3, 0)))
    assert 'nr="777"' not in (project / FORMS["xml"]).read_text()
    result = judge(project, project / FORMS[form])
    assert result.verdicts.items() >= AFTER_LEFT.items() and result.verdicts["no"] != "uncovered"
    assert not result.warnings


@pytest.mark.parametrize("form", FORMS)
def test_names_that_html_rewrites_and_the_default_package(judge, form, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    calls = {"Größe": "first", "Grüße": "second", "Case": "third", "CASE": "yes", "𠮷": "no"}
    sources = {
        f"{name}.java": f"public class {name} {{\n public static void run() {{\n lib.Lib.{call}();\n }} }}"
        for name, call in calls.items()
    }
    project = measure(sources, ("Grüße#run", "Case#run", "𠮷#run"))
    expected = dict.fromkeys(["first", "yes"], "uncovered") | dict.fromkeys(["second", "third", "no"], "covered")
    assert judge(project, project / FORMS[form]).verdicts == expected


@pytest.mark.parametrize("form", ["xml", "html"])
def test_what_a_report_leaves_out_never_inherits_a_green(judge, form):
    source = """package app;
public class Shared {
    @interface Generated {}
    public static void run() { lib.Lib.first(); } @Generated void skipped() { lib.Lib.second(); }
    public static void run(java.util.Date d) {} public static void run(java.sql.Date d) { lib.Lib.third(); }
    public static void start() { run(); run((java.util.Date) null); }
}"""
    project = measure({"app/Shared.java": source}, ("app.Shared#start",))
    result = judge(project, project / FORMS[form])
    assert result.reasons["first"] == "line-covered" and result.reasons["second"] == "method-not-in-report"
    assert result.verdicts["third"] == ("uncovered" if form == "xml" else "unknown")


XML_VARIANTS = {
    "bom": (lambda text: text, "utf-8-sig"),
    "utf-16": (lambda text: text.replace("UTF-8", "UTF-16"), "utf-16"),
    "latin-1": (lambda text: text.replace("UTF-8", "ISO-8859-1").replace('name="JaCoCo', 'name="Größe'), "latin-1"),
    "indented": (lambda text: text.replace("><", ">\r\n  <").replace("&gt;", ">") + "<!-- <package> -->", "utf-8"),
    "bare": (lambda text: re.sub(r' (line|sourcefilename)="[^"]*"|<counter[^>]*>', "", text), "utf-8"),
    "no methods": (lambda text: re.sub(r"<method .*?</method>", "", text), "utf-8"),
    "groups": (
        lambda text: re.sub(
            "<package.*</package>",
            r'<group name="a"><package name="app"/></group><group name="b"><group name="c">\g<0></group></group>',
            text,
        ),
        "utf-8",
    ),
    "doctype": (lambda text: re.sub("<!DOCTYPE[^>]*>", '<!DOCTYPE report SYSTEM "missing.dtd" []>', text), "utf-8"),
}


@pytest.mark.parametrize("variant", XML_VARIANTS)
def test_xml_as_tools_save_it(left, judge, tmp_path, variant):
    result = judge(left, rewritten_xml(left, tmp_path, *XML_VARIANTS[variant]))
    assert result.verdicts.items() >= AFTER_LEFT.items() and not result.warnings


def test_groups_that_disagree_about_one_name_are_ambiguous(left, right, judge, tmp_path):
    other = re.search("<package.*</package>", (right / FORMS["xml"]).read_text())[0]
    groups = rf'<group name="a">\g<0></group><group name="b">{other}</group>'
    result = judge(left, rewritten_xml(left, tmp_path, lambda text: re.sub("<package.*</package>", groups, text)))
    assert (result.reasons["first"], result.verdicts["third"]) == ("ambiguous-class", "uncovered")


@pytest.mark.parametrize("encoding", ["UTF-16", "ISO-8859-1"])
def test_html_with_groups_in_another_encoding_and_locale(left, judge, tmp_path, encoding):
    source = """import java.io.File;
import java.util.Locale;
import org.jacoco.cli.internal.core.analysis.*;
import org.jacoco.cli.internal.core.tools.ExecFileLoader;
import org.jacoco.cli.internal.report.*;
import org.jacoco.cli.internal.report.html.HTMLFormatter;
public class Groups {
    public static void main(String[] args) throws Exception {
        ExecFileLoader data = new ExecFileLoader();
        data.load(new File(args[0], "jacoco.exec"));
        CoverageBuilder classes = new CoverageBuilder();
        new Analyzer(data.getExecutionDataStore(), classes).analyzeAll(new File(args[0], "classes"));
        HTMLFormatter format = new HTMLFormatter();
        format.setOutputEncoding(args[1]);
        format.setLocale(Locale.FRANCE);
        IReportVisitor report = format.createVisitor(new FileMultiReportOutput(new File("html")));
        report.visitInfo(data.getSessionInfoStore().getInfos(), data.getExecutionDataStore().getContents());
        IReportGroupVisitor inner = report.visitGroup("all").visitGroup("inner group");
        ISourceFileLocator sources = new DirectorySourceFileLocator(new File(args[0], "src"), "UTF-8", 4);
        inner.visitBundle(classes.getBundle("shop"), sources);
        report.visitEnd();
    }
}"""

    def build(folder):
        write_files(folder, {"Groups.java": source})
        java("-cp", tool("jacococli.jar"), "Groups.java", left, encoding, cwd=folder)

    result = judge(left, cached_folder((source, left, encoding), build) / "html")
    assert result.verdicts.items() >= AFTER_LEFT.items() and not result.warnings
    assert "Lib.second();" in str(result.records)


def test_html_that_is_no_longer_xml(left, html, judge):
    for page in html.rglob("*.html"):
        edit(page, lambda text: re.sub(r"(<(?:img|meta|link)[^>]*)/>", r"\1>", text))
    result = judge(left, html)
    assert result.verdicts.items() >= AFTER_LEFT.items()
    assert result.records == judge(left, left / "html").records and "Lib.second();" in str(result.records)


@pytest.mark.parametrize("damage", ["cut off", "missing", "link out", "symlink out"])
def test_a_bad_page_is_a_diagnostic(left, html, judge, tmp_path, damage):
    page = html / "app/Shop.java.html"
    outside = shutil.move(page, tmp_path)
    if damage == "cut off":
        page.write_bytes((tmp_path / page.name).read_bytes()[:-200])
    elif damage == "link out":
        edit(html / "app/index.source.html", lambda text: text.replace(page.name, f"../../{page.name}"))
    elif damage == "symlink out":
        page.symlink_to(outside)
    result = judge(left, html)
    assert set(result.reasons.values()) == result.warnings == {"unreadable-report"}
    assert "Lib.second();" not in str(result.records)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda _: b"", "empty"),
        (lambda folder: (folder / "jacoco.exec").read_bytes()[:-1], "cut off"),
        (lambda folder: (folder / "jacoco.exec").read_bytes() + b"junk", "unknown kind"),
        (lambda _: b"\x01\xc0\xc0\x10\x06", "0x1006"),
        (lambda _: b"\x01\xc0\xc0\x10\x07\x11" + bytes(8) + b"\0\x08app/Shop\xff\xff\xff\xff\x07", "cut off"),
        (lambda folder: (folder / FORMS["xml"]).read_bytes()[:-9], "cut off"),
        (lambda folder: (folder / FORMS["xml"]).read_bytes()[:900], "cut off"),
        (lambda folder: (folder / FORMS["xml"]).read_bytes().replace(b"</class>", b"</klass>"), "well-formed"),
        (lambda folder: (folder / "html/index.html").read_bytes()[:-99], "cut off"),
        (lambda folder: (folder / "html/app/index.html").read_bytes(), "first page"),
        (lambda folder: (folder / "jacoco.csv").read_bytes(), "CSV"),
        (lambda _: b'<?xml version="1.0"?><coverage line-rate="1"/>', "Cobertura"),
        (lambda _: b"PK\x03\x04", "jar"),
    ],
)
def test_bad_data_is_refused(left, refusal, tmp_path, content, cause):
    write_files(tmp_path, {"data": content(left)})
    assert re.search(f"data: .*{cause}", refusal("data"))


def test_paths_without_data_are_refused(refusal, tmp_path):
    assert "absent: no such file" in refusal("absent")
    assert "holds no JaCoCo report" in refusal(tmp_path)
    write_files(tmp_path, {"site/jacoco.xml": ""})
    assert "jacoco.xml: it is empty" in refusal(tmp_path)


def test_limits(left, html, refusal, tmp_path):
    assert "xml-size" in refusal(left / FORMS["xml"], "--limit", "xml-size=1K")
    assert "html-size" in refusal(html, "--limit", "html-size=1K")
    write_files(tmp_path, {"deep.xml": "<report>" + "<group>" * 100_000})
    assert "xml-depth" in refusal("deep.xml")
    edit(html / "app/Shop.java.html", lambda text: text.replace("<pre", "<div>" * 100_000 + "<pre"))
    assert "xml-depth" in refusal(html)


@pytest.mark.parametrize(("form", "sources"), [("exec", "none"), ("xml", "none"), ("html", "the pages of the report")])
def test_only_html_pages_count_as_sources(left, tmp_path, form, sources):
    summary = fika("analyze", left / "classes", "--jacoco", left / FORMS[form], cwd=tmp_path).stdout
    assert re.search(r"^Sources +(.*)$", summary, re.MULTILINE)[1] == sources


def test_the_summary_merges_calls_that_look_the_same(tmp_path):
    twice = "package app; public class Twice { public static void run() { lib.Lib.first(); lib.Lib.first(); } }"
    project = measure({"app/Twice.java": twice}, ())
    summary = fika("analyze", project / "classes", "--jacoco", project / FORMS["xml"], cwd=tmp_path).stdout
    assert re.findall(r"Lib\.first\(\)[^ ]*(?: \d times)?", summary) == ["Lib.first() 2 times"]
