"""`select`: which tests a change to code or resources selects, and why."""

import shutil

import pytest
from harness import fika, files_below, write_files, write_jar
from select_projects import POM, Checkout, build, built, disconnected, libraries, related
from test_schemas import check

STOCK_USERS = {"ThreeTest", "FourTest", "FiveTest", "FiveTest$Inner", "NgTest"}
# They run on any change to the main code.
ALWAYS = {"AloneTest": "unconnected", "SettingTest": "reflection"}


@pytest.fixture
def shop(tmp_path):
    return Checkout.of(built("shop"), tmp_path)


def case(name, edits, by_class, by_method):
    return pytest.param(edits, set(by_class.split()), set(by_method.split()), id=name)


def stock(name, method, by_method):
    return case(name, {"Stock.java": (f"{method}() {{", f"{method}() {{ ;")}, " ".join(STOCK_USERS), by_method)


CASES = [
    case("method", {"Cart.java": ("total += price", "total -= price")}, "CartTest", "CartTest#adds"),
    case("field", {"Cart.java": ("total = 0", "total = 1")}, "CartTest", "CartTest#adds CartTest#totals"),
    case("space in an operator", {"Cart.java": ("a++ + b", "a + ++b")}, "CartTest", ""),
    case("import", {"Cart.java": ("java.util.List", "java.awt.List")}, "CartTest", ""),
    case("test", {"CartTest.java": ("add(2)", "add(3)")}, "CartTest", "CartTest#adds"),
    case("new test", {"CartTest.java": None}, "CartTest", "CartTest"),
    case("constant of a constant", {"Limits.java": ("= 10", "= 11")}, "GateTest", "GateTest#judges"),
    case("unused constant", {"Limits.java": ('"limit"', '"most"')}, "", ""),
    case(
        "new override",
        {"Circle.java": ('@Override public String name() { return "circle"; }', "")},
        "CircleTest",
        "CircleTest#works",
    ),
    case(
        "deleted override",
        {"Square.java": ("{\n", '{ public String name() { return "square"; }\n')},
        "SquareTest",
        "SquareTest#works",
    ),
    case("static initialiser", {"Registry.java": ('"first"', '"second"')}, "RegistryTest", "RegistryTest#works"),
    case(
        "order of initialisers",
        {"Registry.java": ("{\n    static final", "{\n    static { }\n    static final")},
        "RegistryTest",
        "RegistryTest#works",
    ),
    case("annotation", {"Book.java": ('"book"', '"novel"')}, "BookTest", "BookTest#works"),
    case("annotation's default", {"Label.java": ('"none"', '"some"')}, "BookTest", "BookTest#works"),
    case("class by name", {"Named.java": ('"named"', '"other"')}, "NamedTest", "NamedTest#works"),
    case("class by computed name", {"Zip.java": ('"zip"', '"tar"')}, "PluginsTest", "PluginsTest#works"),
    case(
        "former subtype",
        {"Named.java": ("class Named", "class Named implements Plugin")},
        "NamedTest PluginsTest",
        "NamedTest#works PluginsTest#works",
    ),
    case("provider", {"FlatTax.java": ("20", "21")}, "TaxesTest", "TaxesTest#works"),
    case("service file", {"shop.Tax": "shop.OldTax\n"}, "TaxesTest", "TaxesTest#works"),
    case("bundle", {"texts.properties": "hello=Hi\n"}, "TextsTest", "TextsTest#greets"),
    case(
        "deleted translation",
        {"src/main/resources/shop/texts_de.properties": "hello=Hallo\n"},
        "TextsTest",
        "TextsTest#greets",
    ),
    case("file in a named folder", {"eu.csv": "1,19\n"}, "TextsTest", "TextsTest#reads"),
    stock("set-up", "open", "ThreeTest FiveTest FiveTest$Inner NgTest"),
    stock("tear-down", "close", "FourTest FiveTest$Inner"),
    stock("inherited test", "one", "ThreeTest#testOne FourTest#one FiveTest#inherited NgTest#one"),
    stock("source of arguments", "two", "ThreeTest#testTwo FourTest#two FiveTest#each NgTest#two"),
    case(
        "rule and extension",
        {"Clock.java": ("() {", "() { ;")},
        "FourTest FiveTest FiveTest$Inner",
        "FourTest FiveTest FiveTest$Inner",
    ),
]


@pytest.mark.parametrize(("edits", "by_class", "by_method"), CASES)
def test_what_a_change_selects(shop, edits, by_class, by_method):
    document = shop.change(edits).select()
    check("selection", document)
    assert related(document) == by_class
    assert disconnected(document).items() <= ALWAYS.items()
    assert related(shop.select("--level", "method")) == by_method


@pytest.mark.slow
def test_java_8_bytecode_selects_the_same(tmp_path):
    """It has no string recipes and no nests."""
    shop = Checkout.of(built("shop", "-source", "8", "-target", "8"), tmp_path)
    document = shop.change({"eu.csv": "", "Limits.java": ("= 10", "= 11")}).select("--level", "method")
    assert related(document) == {"TextsTest#reads", "GateTest#judges"}


@pytest.mark.parametrize(
    "edit",
    [
        ("/** Sums prices. */", "// Adds.\n\n"),
        ("{ total += price; return this; }", "{\n\ttotal+=price ; /* more */\n\treturn this;\n}"),
        ("import java.util.List;", "import java.util.Set;\nimport java.util.List;"),
        ("\n", "\r\n"),
    ],
)
def test_comments_and_layout_select_nothing(shop, edit):
    document = shop.change({"Cart.java": edit, "README.md": "Old.\n"}).select()
    assert len(document["files"]) == 2
    assert (document["related"], document["disconnected"]) == ([], [])


def test_the_chain_leads_from_the_test_to_the_change(shop):
    [test] = shop.change({"FlatTax.java": ("20", "21")}).select()["related"]
    assert test["because"] == [
        "shop.TaxesTest",
        "shop.Taxes",
        "META-INF/services/shop.Tax",
        "shop.FlatTax",
        "shop.FlatTax.rate()",
    ]
    assert test["via"] == ["use", "service", "reflection", "change"]
    assert "TaxesTest\n    > Taxes > META-INF/services/shop.Tax [service]" in shop.fika().stdout


def test_tests_that_cannot_be_followed_run_too(shop):
    assert disconnected(shop.change({"Cart.java": ("+= price", "-= price")}).select()) == ALWAYS


def test_changed_methods_that_no_test_reaches_are_listed(shop):
    shop.change({"Cart.java": ("a++", "b++"), "FlatTax.java": ("20", "21"), "Gate.java": ("open", "shut")})
    assert shop.select()["unreached"] == ["shop.Cart.unused(int, int)"]


@pytest.mark.parametrize(
    ("edits", "kind"),
    [
        ({"pom.xml": POM.format("old", "")}, "build-file"),
        ({"src/main/proto/order.proto": "message Order {}"}, "unmapped-file"),
        ({"logback.xml": "<configuration/>"}, "unnamed-resource"),
        ({"src/test/resources/unheard-of.bin": "1"}, "unnamed-resource"),
    ],
)
def test_what_cannot_be_mapped_selects_everything_and_says_so(shop, edits, kind):
    document = shop.change(edits).select("--level", "method")
    assert set(disconnected(document).values()) == {kind}
    assert len(document["disconnected"]) == document["summary"]["testClasses"] == 17
    assert next(iter(edits)) in document["disconnected"][0]["reason"]
    assert "every test of the affected modules" in shop.fika().stdout


def test_a_deleted_class_selects_those_that_name_it(shop):
    shop.commit()
    shop.file("Named.java").unlink()
    (shop.project / "target/classes/shop/Named.class").unlink()
    assert related(shop.select(start="LATEST_COMMIT")) == {"NamedTest"}


def test_tests_in_a_jar_and_classes_without_a_build(shop, tmp_path):
    shop.change({"Cart.java": ("+= price", "-= price")})
    for name in ("classes", "test-classes"):
        write_jar(tmp_path / f"{name}.jar", files_below(shop.project / "target" / name))
    inputs = [
        tmp_path / "classes.jar",
        "--test-classes",
        tmp_path / "test-classes.jar",
        "--from",
        "HEAD~",
        "--to",
        "HEAD",
    ]
    without, with_libraries = (
        fika("select", *inputs, "--filter", "surefire", *more, cwd=shop.root).stdout
        for more in ([], ["--classpath", libraries()])
    )
    assert without == with_libraries
    assert without.startswith("-Dtest=shop.AloneTest,shop.CartTest,shop.SettingTest ")


def test_a_project_without_compiled_tests_is_refused(shop):
    shutil.rmtree(shop.project / "target/test-classes")
    assert "mvn test-compile" in shop.change({"Cart.java": ("+= price", "-= price")}).fika(status=2).stderr


@pytest.mark.parametrize(
    ("edit", "sign"),
    [
        (("    public int total()", "    public void clear() { }\n    public int total()"), "lacks clear()"),
        (("    private int total = 0;", "\n\n    private int total = 1;"), "compiled from other lines"),
    ],
)
def test_classes_that_do_not_fit_the_source_are_refused(shop, edit, sign):
    cart = shop.commit().file("Cart.java")
    cart.write_text(cart.read_text().replace(*edit))
    message = shop.fika(start="HEAD", status=2).stderr
    assert "Cart.java" in message and sign in message and "mvn test-compile" in message


def test_a_new_test_that_is_not_compiled_is_refused(shop):
    write_files(shop.commit().project, {"src/test/java/shop/NewTest.java": "package shop; class NewTest { }"})
    assert "there is no class NewTest" in shop.fika(start="HEAD", status=2).stderr


def test_an_edit_after_the_build_gets_a_warning(shop):
    cart = shop.commit().file("Cart.java")
    cart.write_text(cart.read_text().replace("+= price", "-= price"))
    assert [warning["code"] for warning in shop.select(start="HEAD")["diagnostics"]] == ["stale-classes"]


def test_each_change_has_the_issue_of_its_last_commit(shop):
    cart = shop.file("Cart.java").read_text()
    first = cart.replace("+= price", "-= price").replace("return total", "return -total")
    gate = {"Gate.java": ("open", "shut")}
    shop.commit_as_before({"Cart.java": first, **gate}, "Start")
    shop.commit_as_before(
        {"Cart.java": first.replace("-= price", "*= price").replace("-total", "total"), **gate}, "SHOP-1 Use UTF-8"
    )
    shop.commit_as_before(
        {"Cart.java": cart.replace("return total", "return /* sum */ total"), **gate}, "Fix SHA-256 sums\n\nFor SHOP-2."
    )
    shop.commit_as_before(gate, "SHOP-3 Drop a comment")
    document = shop.select("--level", "method", start="HEAD~3")
    assert {change["name"]: change["issue"] for change in document["changes"]} == {
        "shop.Cart.add(int)": "SHOP-2",
        "shop.Cart.total()": "SHOP-1",
        "shop.Gate.judge(int)": None,
    }
    assert [test["issues"] for test in document["related"]] == [["SHOP-2"], ["SHOP-1"], []]
    assert [test["issues"] for test in shop.select(start="HEAD~3")["related"]] == [["SHOP-1", "SHOP-2"], []]


def test_the_output_does_not_depend_on_threads(shop):
    shop.change({"Stock.java": ("return 1", "return 3"), "eu.csv": "", "Limits.java": ("= 10", "= 11")})
    assert shop.select("--level", "method", "--jobs", "1") == shop.select("--level", "method", "--jobs", "5")


@pytest.mark.slow
def test_a_build_file_selects_its_module_and_those_that_use_it(tmp_path):
    core = "<groupId>g</groupId><artifactId>core</artifactId><scope>test</scope>"
    uses = f"<dependencies><dependency>{core}</dependency></dependencies>"
    modules = {"core": "", "app": uses, "tool": ""}
    root = tmp_path / "project"
    listed = "".join(f"<module>{name}</module>" for name in modules)
    write_files(root, {"pom.xml": POM.format("all", f"<modules>{listed}</modules>"), ".gitignore": "target/"})
    for name, more in modules.items():
        test = f"package {name}; public class {name}Test {{ @org.junit.Test public void runs() {{ new Main(); }} }}"
        write_files(
            root / name,
            {
                "pom.xml": POM.format(name, more),
                "src/main/java/Main.java": f"package {name}; class Main {{ }}",
                f"src/test/java/{name}Test.java": test,
            },
        )
        build(root / name)
    checkout = Checkout.of(root, tmp_path)
    for pom, expected in {"./core/pom.xml": "core app", "./app/pom.xml": "app", "./pom.xml": "core app tool"}.items():
        assert set(disconnected(checkout.change({pom: "<project/>"}).select())) == {
            f"{name}Test" for name in expected.split()
        }
    # As when the POM of `tool` names a folder of `app` among its resources.
    for folder in ("app/src/main/resources", "tool/target/classes"):
        write_files(checkout.project / folder, {"logback.xml": "<configuration/>"})
    assert set(disconnected(checkout.change({"app/src/main/resources/logback.xml": ""}).select())) == {
        "appTest",
        "toolTest",
    }
