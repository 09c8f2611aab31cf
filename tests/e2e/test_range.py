"""`analyze` and `generate` on the calls that a change adds or affects."""

import shutil

import pytest
from harness import analyze, cached_folder, fika, javac, read_json, tool, write_files
from select_projects import Checkout

SOURCES = {
    "src/app/Words.java": """package app;
import org.apache.commons.lang3.StringUtils;
public class Words {
    static final int WIDTH = 10;
    private final String blank = StringUtils.repeat(' ', 2);
    public Words() { }
    public Words(String first) { StringUtils.trim(first); }
    public String clean(String text) { return StringUtils.trim(text); }
    public String clean(Object text) { return StringUtils.trim("" + text); }
    public String title(String text) { return capital(text + "!"); }
    private String capital(String text) { return StringUtils.capitalize(text); }
    public String pad(String text) { return StringUtils.leftPad(text, WIDTH); }
    public Runnable later() { return new Runnable() { public void run() { StringUtils.reverse("a"); } }; }
    public int count(Counter counter) { return counter.intValue(); }
}
""",
    "src/app/Rules.java": """package app;
import org.apache.commons.lang3.StringUtils;
public class Rules {
    static final int INDENT = 4;
    static final int TWICE = 2 * Words.WIDTH;
    static final String DASHES = StringUtils.repeat('-', Sizes.SHORT);
    final String line = StringUtils.repeat('=', Sizes.LONG);
}
interface Sizes {
    int SHORT = 3;
    int LONG = 40;
    String MARGIN = StringUtils.repeat(' ', Rules.INDENT);
}
""",
    "src/app/Tally.java": """package app;
import org.apache.commons.lang3.mutable.MutableLong;
public class Tally {
    private MutableLong sum;
    private MutableLong spare() { return null; }
    public int read() { return sum.intValue(); }
    public int peek() { return spare().intValue(); }
}
""",
    "src/app/Counter.java": """package app;
public class Counter extends org.apache.commons.lang3.mutable.MutableInt {
}
""",
}


@pytest.fixture
def words(tmp_path):
    def make(folder):
        write_files(folder, SOURCES)
        javac(
            folder / "src",
            folder / "classes",
            "-g",
            "-cp",
            shutil.copy(tool("commons-lang3-3.11.jar"), folder / "lang.jar"),
        )

    return Checkout.of(cached_folder(SOURCES, make), tmp_path)


INPUTS = ["classes", "--sources", "src", "--classpath", "lang.jar"]


@pytest.mark.parametrize(
    ("edits", "callers"),
    [
        ({"Words.java": ('"" + text', "text.toString()")}, {"clean(java.lang.Object)"}),
        ({"Words.java": ("trim(text)", "strip(text)")}, {"clean(java.lang.String)"}),
        ({"Words.java": ('"!"', '"?"')}, {"capital(java.lang.String)"}),
        ({"Words.java": ("= 10", "= 12")}, {"pad(java.lang.String)"}),
        ({"Words.java": ("' ', 2", "' ', 3")}, {"<init>()", "<init>(java.lang.String)"}),
        ({"Words.java": ('"a"', '"b"')}, {"1.run()"}),
        ({"Counter.java": ("{\n", "{ public int intValue() { return 0; }")}, {"count(app.Counter)"}),
        ({"Rules.java": ("SHORT = 3", "SHORT = 5")}, {"app.Rules.<clinit>()", "app.Sizes.<clinit>()"}),
        (
            {"Rules.java": ("LONG = 40", "LONG = 50")},
            {"app.Rules.<init>()", "app.Rules.<clinit>()", "app.Sizes.<clinit>()"},
        ),
        ({"Rules.java": ("INDENT = 4", "INDENT = 2")}, {"app.Rules.<clinit>()", "app.Sizes.<clinit>()"}),
        ({"Tally.java": ("MutableLong sum", "Long sum")}, {"app.Tally.read()"}),
        ({"Tally.java": ("MutableLong spare", "Long spare")}, {"app.Tally.peek()"}),
        ({"Tally.java": ("private MutableLong sum", "MutableLong sum")}, set()),
        ({"Tally.java": ("org.apache.commons.lang3.mutable", "old")}, {"app.Tally.read()", "app.Tally.peek()"}),
        ({"Words.java": ("public class", "/** Words. */ public class")}, set()),
    ],
)
def test_each_record_equals_that_of_a_full_run(words, tmp_path, edits, callers):
    words.change(edits)
    full = analyze(*INPUTS, cwd=words.project, output=tmp_path / "full")
    part = analyze(*INPUTS, "--from", "HEAD~", "--to", "HEAD", cwd=words.project, output=tmp_path / "part")
    names = {caller if caller.startswith("app.") else f"app.Words.{caller}" for caller in callers}
    assert part.sites == [site for site in full.sites if site["caller"] in names]
    assert part.records == [record for record in full.records if record["directCaller"] in names]
    assert bool(part.records) == bool(callers)
    assert f"leaves out {len(full.sites) - len(part.sites)} calls" in part.stdout
    assert ("The change affects no call" in part.stdout) == (not callers)


@pytest.mark.slow
def test_generate_writes_tests_only_for_those_calls(words, tmp_path):
    words.change({"Words.java": ("= 10", "= 12")})
    fika("generate", *INPUTS, "--from", "HEAD~", "--output-dir", tmp_path / "out", cwd=words.project)
    [site] = read_json(tmp_path / "out/generation.json")["callSites"]
    assert site["caller"] == "app.Words.pad(java.lang.String)" and site["scenario"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--to", "HEAD"], "no start"), (["--from", "HEAD", "--baseline", "b.json"], "about all calls")],
)
def test_options_that_do_not_go_together(words, options, cause):
    assert cause in fika("analyze", *INPUTS, *options, cwd=words.commit().project, status=2).stderr
